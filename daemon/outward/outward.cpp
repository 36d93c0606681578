#include "daemon/outward/outward.hpp"

#include <fmt/format.h>

#include <mutex>
#include <set>
#include <thread>

#include "daemon/accounts/credentials.hpp"
#include "daemon/base/system/logging.hpp"
#include "daemon/base/system/rest.hpp"
#include "daemon/base/system/text.hpp"
#include "daemon/outward/feeds_folder.hpp"
#include "daemon/outward/irc_channel.hpp"
#include "daemon/outward/recovery_mail.hpp"
#include "daemon/outward/webhook.hpp"
#include "game/protocol/wire/crypto.hpp"
#include "sql/store/news/news.hpp"

namespace gloam::daemon {
namespace {

using namespace std::chrono_literals;

/// The senders take turns on one connection, which none holds while it waits for the network.
class SharedConnection {
 public:
  explicit SharedConnection(const std::string& url) : database_(url) {}

  template <typename Work, typename... Arguments>
  auto run(Work work, const Arguments&... arguments) {
    const std::lock_guard lock(mutex_);
    return work(database_, arguments...);
  }

 private:
  std::mutex mutex_;
  sql::Connection database_;
};

/// Repeats the round, which returns how long to rest. After a failure it waits ever longer, and
/// logs each cause once.
void repeat(const std::stop_token& stop, const std::string& subject,
            const std::function<std::chrono::milliseconds()>& round) {
  std::string trouble;
  std::chrono::milliseconds backoff = 500ms;
  for (std::chrono::milliseconds pause{0}; rest(stop, pause);) {
    try {
      pause = round();
      if (pause == 0ms) {
        backoff = 500ms;
        trouble.clear();
      }
    } catch (const sql::DatabaseError&) {
      pause = 1s;  // The node's heartbeat logs an outage.
    } catch (const std::exception& error) {
      pause = backoff = std::min<std::chrono::milliseconds>(2 * backoff, 2min);
      if (std::exchange(trouble, error.what()) != error.what() && !stop.stop_requested()) {
        log_warning(fmt::format("{} will be tried again: {}", subject, trouble));
      }
    }
  }
}

Announcement announcement_of(const OutwardPlan& plan, const sql::NewsItem& item) {
  const std::string path = item.game_id == 0 ? "/tournaments/" + item.tournament
                                             : fmt::format("/games/{}", item.game_id);
  const std::string& site = plan.site_url;
  return {item.text, site.empty() ? "" : site.substr(0, site.find_last_not_of('/') + 1) + path};
}

void deliver_news(const OutwardPlan& plan, SharedConnection& database,
                  const sql::NewsDelivery& delivery, Endpoint& endpoint,
                  const std::stop_token& stop) {
  // If the database fails just after a send, this keeps the item from being sent again.
  std::int64_t sent_id = 0;
  repeat(stop, endpoint.description(), [&]() -> std::chrono::milliseconds {
    if (!database.run(sql::hold_delivery, delivery)) {
      endpoint.disconnect();
      return 500ms;
    }
    const auto item = database.run(sql::next_to_deliver, delivery);
    Endpoint::Answer answer;
    try {
      endpoint.stay_connected();
      if (!item) {
        return 500ms;
      }
      answer = item->id == sent_id ? answer : endpoint.send(announcement_of(plan, *item));
    } catch (const std::exception&) {
      endpoint.disconnect();
      throw;
    }
    sent_id = answer.is_done ? item->id : 0;
    database.run(sql::note_delivery, delivery, sent_id, answer.pause);
    return 0ms;
  });
  try {
    database.run(sql::release_delivery, delivery);
  } catch (const sql::DatabaseError&) {
    return;  // The endpoint is free in any case once this node has gone.
  }
}

std::chrono::milliseconds send_next_email(const OutwardPlan& plan, SharedConnection& database,
                                          const std::stop_token& stop) {
  const auto email = database.run(sql::take_recovery_email);
  if (!email) {
    return 1s;
  }
  // The code must work by the time that it arrives.
  const std::string code = random_code();
  database.run(sql::set_emailed_code, *email, std::optional(hash_of_code(code)));
  try {
    send_recovery_mail(plan.settings, plan.server_name, *email, code, stop);
  } catch (const std::runtime_error&) {
    database.run(sql::set_emailed_code, *email, std::optional<std::string>());
    throw;
  }
  return 0ms;
}

}  // namespace

void send_outward(const OutwardPlan& plan, const std::stop_token& stop, std::int64_t node_id) {
  const OutwardSettings& settings = plan.settings;
  SharedConnection database(plan.database_url);
  std::vector<std::jthread> threads;
  std::set<std::string> urls;
  const auto tell = [&](const std::string& url, std::shared_ptr<Endpoint> endpoint) {
    if (urls.insert(url).second) {
      const sql::NewsDelivery delivery{protocol::to_hex(protocol::digest(url)), node_id};
      threads.emplace_back([&, delivery, endpoint = std::move(endpoint)] {
        deliver_news(plan, database, delivery, *endpoint, stop);
      });
    }
  };
  for (const std::string& url : split_at_commas(settings.announce_webhooks)) {
    tell(url, std::make_shared<Webhook>(url, stop));
  }
  for (const std::string& url : split_at_commas(settings.announce_irc)) {
    tell(url, std::make_shared<IrcChannel>(url, settings.announce_irc_nick, stop));
  }
  if (!settings.email_server.empty()) {
    threads.emplace_back([&] {
      repeat(stop, "the mail server", [&] { return send_next_email(plan, database, stop); });
    });
  }
  if (!settings.feeds_folder.empty()) {
    FeedsFolder folder(std::filesystem::absolute(settings.feeds_folder));
    sql::Connection own(plan.database_url);
    repeat(stop, "feeds.folder", [&] {
      folder.update(own);
      return std::chrono::milliseconds(2s);
    });
  }
}

}  // namespace gloam::daemon

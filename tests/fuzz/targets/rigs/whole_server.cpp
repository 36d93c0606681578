#include "tests/fuzz/targets/rigs/whole_server.hpp"

#include <csignal>
#include <list>

#include "daemon/base/system/log_events.hpp"
#include "daemon/base/system/logging.hpp"
#include "sql/store/database/schema.hpp"
#include "tests/fuzz/targets/target.hpp"
#include "web-scoreboard/frame/site_settings.hpp"
#include "web-scoreboard/server/web_server.hpp"

namespace gloam::fuzz {
namespace {

constexpr std::int64_t no_limit = 1'000'000;

/// A busy machine may make a statement late, and a challenge closes at midnight.
bool is_harmless(std::string_view message) {
  return test::contains(message, "timeout") || message.ends_with(" closed") ||
         message.starts_with("new games begin") || test::contains(message, "not in web.proxies");
}

template <typename Result>
Result awaited(std::future<Result> future, std::string_view property) {
  require(future.wait_for(std::chrono::minutes(2)) == std::future_status::ready, property);
  return future.get();
}

}  // namespace

struct WholeServer::Extras {
  daemon::LogListener listener;

  std::list<ScriptedLink> links;
};

WholeServer::WholeServer() : database_(cluster_.url()) {
  daemon::silence_log();
  sql::migrate(database_);
  LocalPort web;
  web_port_name_ = web.name;
  std::future<void> ready = ready_.get_future();
  thread_ = std::jthread(&WholeServer::serve, this, std::move(web.port));
  ready.wait();
  const auto player = [&](const std::string& name) {
    return daemon::Caller{.account = sql::add_account(database_, name, {}),
                          .command = "play sprint"};
  };
  run_session(player("ada"), "\r..Qyes\r\r");
  run_session(player("bob"), "\r..", ScriptedLink::Afterwards::stays);
}

WholeServer::~WholeServer() { parts_->loop.stop(); }

void WholeServer::serve(daemon::Port web_port) {
  const daemon::Sandbox sandbox({.answer_time = std::chrono::minutes(1)});
  daemon::ServerPlan plan{
      .database_url = cluster_.url(),
      .engine = daemon::Engine::load(sandbox, test::contents_of(test::real_engine())),
      .connection_program =
          test::contents_of(test::gloam_program().replace_filename("gloam-connect")),
      .reloadable = {.welcome = {.name = "Caf\u00e9 \u6f22", .news = "Some news"}},
      .visitor_login = "play"};
  plan.makes_rsa_key = false;
  plan.reloadable.limits.idle_seconds = no_limit;
  plan.reloadable.limits.spare_loopback = true;
  plan.guests.places = {scratch_ / "guests"};
  web::SiteSettings settings;
  settings.web_requests_per_minute = no_limit;
  // The site runs on a thread, so that the fuzzer sees its coverage.
  plan.site = {{},
               [](daemon::Descriptor channel) {
                 return std::make_shared<std::jthread>(
                     [channel = std::move(channel)] { web::serve_site(channel.get(), [] {}); });
               },
               cluster_.url()};
  plan.site->ports.push_back(std::move(web_port));
  plan.reloadable.site_settings = web::packed_site_settings(settings);
  const auto hear = [this](daemon::LogLevel, std::string_view event,
                           std::span<const daemon::LogField> fields) {
    const std::lock_guard lock(mutex_);
    if (event == "message" && !is_harmless(fields.front().value)) {
      warning_ = fields.front().value;
    }
  };
  daemon::run_server(sandbox, std::move(plan), [&](const daemon::ReadyServer& parts) {
    std::shared_ptr<Extras> extras(new Extras{daemon::LogListener(hear)});
    // These signals must end the whole process, and not just the server in it.
    std::signal(SIGINT, SIG_DFL);
    std::signal(SIGTERM, SIG_DFL);
    parts_.emplace(parts);
    extras_ = extras.get();
    ready_.set_value();
    return extras;
  });
}

sql::Account WholeServer::new_account() {
  return sql::add_account(database_, "fuzzer" + std::to_string(++account_count_), {}).value();
}

bool WholeServer::run_session(daemon::Caller caller, const std::string& script,
                              ScriptedLink::Afterwards afterwards) {
  caller.peer = daemon::Peer::parse("127.0.0.1").value();
  caller.terminal = daemon::TerminalKind{.name = "xterm-256color", .has_unicode = true};
  const auto outcome = std::make_shared<std::promise<bool>>();
  std::future<bool> future = outcome->get_future();
  daemon::Loop& loop = parts_->loop;
  loop.post([=, this, &loop] {
    extras_->links
        .emplace_back(loop, script, afterwards,
                      [outcome](bool early) { outcome->set_value(early); })
        .call(parts_->answer, caller);
  });
  const bool is_early = awaited(std::move(future), "a stay ends with its input");
  if (afterwards == ScriptedLink::Afterwards::disconnects) {
    loop.post([this] { extras_->links.pop_back(); });
  }
  return is_early;
}

void WholeServer::require_no_warning() {
  const std::lock_guard lock(mutex_);
  require(warning_.empty(), "the server has nothing to warn of: " + warning_);
}

}  // namespace gloam::fuzz

#include "daemon/play/journal.hpp"

#include <algorithm>
#include <thread>

#include "daemon/base/metrics/metrics.hpp"
#include "daemon/play/commit_pace.hpp"
#include "sql/store/games/parties.hpp"

namespace gloam::daemon {
namespace {

/// Returns what each entry's callback is to be given.
std::vector<std::optional<protocol::Log>> commit_all(sql::Connection& database,
                                                     const std::vector<Journal::Entry>& entries) {
  std::vector<sql::Append> alone;
  std::vector<sql::Append> seated;
  for (const Journal::Entry& entry : entries) {
    if (!entry.unranks_game) {
      (entry.append.lease.is_for_seat() ? seated : alone).push_back(entry.append);
    }
  }
  std::vector<sql::Lease> held =
      alone.empty() ? std::vector<sql::Lease>() : sql::append_events(database, alone);
  std::ranges::sort(held);
  auto news = seated.empty() ? std::vector<std::optional<protocol::Log>>()
                             : sql::append_for_seats(database, seated);
  auto next_news = news.begin();
  std::vector<std::optional<protocol::Log>> results(entries.size());
  std::ranges::transform(
      entries, results.begin(), [&](const Journal::Entry& entry) -> std::optional<protocol::Log> {
        const sql::Append& append = entry.append;
        if (entry.unranks_game) {
          return sql::unrank_game(database, append);
        }
        if (append.lease.is_for_seat()) {
          return std::move(*next_news++);
        }
        return std::ranges::binary_search(held, append.lease)
                   ? std::optional(protocol::decode_events(append.encoded_events))
                   : std::nullopt;
      });
  return results;
}

}  // namespace

void Journal::add(Entry entry) {
  {
    const std::lock_guard lock(mutex_);
    waiting_.push_back(std::move(entry));
  }
  changed_.notify_one();
}

void Journal::run(const std::stop_token& stop, const std::string& database_url) {
  constexpr std::chrono::milliseconds retry_delay{100};
  sql::Connection database = sql::appending_connection(database_url);

  std::vector<Entry> batch;
  std::string last_error;
  CommitPace pace;
  const std::stop_callback wake_to_stop(stop, [this] {
    const std::lock_guard lock(mutex_);
    changed_.notify_one();
  });
  while (!stop.stop_requested()) {
    {
      std::unique_lock lock(mutex_);
      const auto has_work = [&] { return !batch.empty() || !waiting_.empty(); };
      changed_.wait(lock, [&] { return has_work() || stop.stop_requested(); });
      if (!has_work()) {
        return;
      }
      std::ranges::move(waiting_, std::back_inserter(batch));
      waiting_.clear();
    }
    try {
      const auto start = std::chrono::steady_clock::now();
      for (const Entry& entry : batch) {
        pace.note_write(entry.append.lease.game_id, start);
      }
      auto results = commit_all(database, batch);
      metrics_.commit_time.observe_since(start);
      metrics_.commit_games.observe(std::ssize(batch));
      loop_.post([results = std::move(results), done = std::exchange(batch, {})]() mutable {
        for (std::size_t index = 0; index < done.size(); ++index) {
          done[index].done(std::move(results[index]));
        }
      });
      last_error.clear();
      std::this_thread::sleep_until(start + pace.gap());
    } catch (const sql::DatabaseError& error) {
      // The batch may have been committed all the same. Appending it again is harmless.
      metrics_.commit_failures.add();
      if (std::exchange(last_error, error.what()) != error.what()) {
        log_event(LogLevel::error, "games_paused", {{"cause", last_error}});
      }
      std::this_thread::sleep_for(retry_delay);
    }
  }
}

}  // namespace gloam::daemon

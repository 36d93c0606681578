#pragma once

#include <functional>
#include <memory>
#include <string>

#include "daemon/loop/loop.hpp"
#include "daemon/system/refusal.hpp"
#include "sql/connection/connection.hpp"

namespace gloam::daemon {

using OnFailure = std::function<void(const Failure&)>;

/// Threads for what would block the loop. Each has a database connection, opened on first use.
class Workers {
 public:
  Workers(Loop& loop, int thread_count, const std::string& database_url);
  /// Each thread calls `prepare` as it starts.
  Workers(Loop& loop, int thread_count, const std::function<sql::Connection()>& prepare);
  /// Waits for the work in hand, and drops the rest.
  ~Workers();

  /// Runs `work(connection)` on a thread, and then, on the loop, `done(its result)` or `failed`.
  /// Fails without running it when too much is waiting.
  template <typename Work, typename Done>
  void run(Work work, Done done, const OnFailure& failed) {
    submit(
        [work = std::move(work), done = std::move(done)](sql::Connection& database) -> Task {
          return [done, result = work(database)]() mutable { done(std::move(result)); };
        },
        failed);
  }

 private:
  using Job = std::function<Task(sql::Connection&)>;
  void submit(Job job, OnFailure failed);

  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace gloam::daemon

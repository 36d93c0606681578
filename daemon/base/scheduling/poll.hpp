#pragma once

#include <optional>
#include <type_traits>

#include "daemon/base/loop/lifetime.hpp"
#include "daemon/base/scheduling/workers.hpp"

namespace gloam::daemon {

/// Repeats a database query, one run at a time, for as long as its owner has something to ask.
class Poll {
 public:
  /// `on_due` either calls `ask`, or lets the poll sleep until it is woken.
  Poll(const Workers& workers, Lane lane, std::chrono::milliseconds rest, Task on_due)
      : workers_(workers),
        lane_(lane),
        rest_(rest),
        on_due_(std::move(on_due)),
        timer_(workers.loop()) {}

  void wake() {
    if (!is_awake_) {
      sleep_for({});
    }
  }

  /// While the database is unreachable, `done` is not called and the poll slows down.
  template <typename Work, typename Done>
  void ask(Work work, Done done) {
    using Found = std::optional<std::invoke_result_t<Work, sql::Connection&>>;
    is_awake_ = true;
    workers_.run(
        lane_,
        [work = std::move(work)](sql::Connection& database) -> Found {
          try {
            return work(database);
          } catch (const sql::DatabaseError&) {
            return std::nullopt;  // The node's heartbeat logs the outage.
          }
        },
        lifetime_.guard([this, done = std::move(done)](Found answer) {
          sleep_for(answer ? rest_ : rest_after_failure);
          if (answer) {
            done(std::move(*answer));
          }
        }),
        lifetime_.guard([this](const Failure&) { sleep_for(rest_after_failure); }));
  }

 private:
  static constexpr std::chrono::milliseconds rest_after_failure{1000};

  void sleep_for(std::chrono::milliseconds delay) {
    is_awake_ = true;
    timer_.start(delay, [this] {
      is_awake_ = false;
      on_due_();
    });
  }

  Workers workers_;
  Lane lane_;
  std::chrono::milliseconds rest_;
  Task on_due_;
  Timer timer_;
  bool is_awake_ = false;
  Lifetime lifetime_;
};

}  // namespace gloam::daemon

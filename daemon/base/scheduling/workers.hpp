#pragma once

#include <utility>

#include "daemon/base/loop/lifetime.hpp"
#include "daemon/base/scheduling/scheduler.hpp"

namespace gloam::daemon {

/// A copyable handle on the scheduler, for one loop and one requester (by default the server).
class Workers {
 public:
  Workers(Loop& loop, Scheduler& scheduler) : loop_(&loop), scheduler_(&scheduler) {}

  Loop& loop() const { return *loop_; }
  const Requester& requester() const { return requester_; }

  Workers on_behalf_of(Requester requester) const {
    Workers workers = *this;
    workers.requester_ = std::move(requester);
    return workers;
  }

  /// Returns a copy whose work is dropped when the lifetime ends.
  Workers during(const Lifetime& lifetime) const {
    Workers workers = *this;
    workers.requester_.gone = lifetime.end();
    return workers;
  }

  /// Runs `work(connection)` on a thread, and then, on the loop, `done(its result)` or `failed`.
  /// Fails without running it when too much is waiting, or when the requester has gone.
  template <typename Work, typename Done>
  void run(Lane lane, Work work, Done done, const OnFailure& failed) const {
    scheduler_->submit(lane, {.loop = loop_,
                              .requester = requester_,
                              .work = [work = std::move(work),
                                       done = std::move(done)](sql::Connection& database) -> Task {
                                return [done, result = work(database)]() mutable {
                                  done(std::move(result));
                                };
                              },
                              .failed = failed});
  }

  /// Waits in a lane that gives turns. One of the two callbacks is called, on the loop.
  void await_turn(Lane lane, std::function<void(std::shared_ptr<Turn>)> on_turn,
                  OnFailure failed) const {
    scheduler_->submit(lane, {.loop = loop_,
                              .requester = requester_,
                              .on_turn = std::move(on_turn),
                              .failed = std::move(failed)});
  }

 private:
  Loop* loop_;
  Scheduler* scheduler_;
  Requester requester_;
};

}  // namespace gloam::daemon

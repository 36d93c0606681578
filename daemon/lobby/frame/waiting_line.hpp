#pragma once

#include <list>
#include <map>

#include "daemon/base/loop/loop.hpp"
#include "daemon/limits/overload.hpp"

namespace gloam::daemon {

/// The players who wait to start a game while the node is overloaded, in the order of their coming.
class WaitingLine {
 public:
  class Waiter {
   public:
    virtual ~Waiter() = default;
    /// The waiter has been taken out of the line, and may play.
    virtual void on_admitted() = 0;
  };

  explicit WaitingLine(const Overload& overload) : overload_(overload) {}

  /// Somebody who has just been playing here never waits, so a dropped line does not cost their
  /// place.
  bool must_wait(std::int64_t account_id) const;
  void note_playing(std::int64_t account_id);

  void join(Waiter& waiter) { waiters_.push_back(&waiter); }
  void leave(Waiter& waiter) { waiters_.remove(&waiter); }
  /// The first in line has place 1.
  std::int64_t place_of(const Waiter& waiter) const;
  std::int64_t length() const { return std::ssize(waiters_); }
  /// Lets a few in, if there is room. Call this ten times a second.
  void advance();

 private:
  const Overload& overload_;
  std::list<Waiter*> waiters_;
  std::map<std::int64_t, Overload::Clock::time_point> played_at_;
  std::size_t size_after_sweep_ = 0;
  std::int64_t ticks_waited_ = 0;
};

}  // namespace gloam::daemon

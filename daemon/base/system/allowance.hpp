#pragma once

#include <algorithm>
#include <chrono>
#include <cstdint>

namespace gloam::daemon {

struct Rate {
  std::int64_t count;
  std::chrono::nanoseconds period;
};

/// A rate limit. It allows a burst of `count`, and from then on `count` in each period.
class Allowance {
 public:
  using Clock = std::chrono::steady_clock;

  /// Returns how long it is until one more is allowed, or zero if one is allowed now.
  Clock::duration wait(Rate rate, Clock::time_point now) const {
    return std::max(Clock::duration::zero(),
                    std::max(whole_at_, now) - now + rate.period / rate.count - rate.period);
  }

  void spend(Rate rate, Clock::time_point now) {
    whole_at_ = std::max(whole_at_, now) + rate.period / rate.count;
  }

  bool is_whole(Clock::time_point now) const { return whole_at_ <= now; }

 private:
  Clock::time_point whole_at_;
};

}  // namespace gloam::daemon

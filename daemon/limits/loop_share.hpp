#pragma once

#include <chrono>

namespace gloam::daemon {

/// One address's share of the time of the players' loop: a burst of a tenth of a second, and then a
/// twentieth of the time that passes. Whatever the address makes the loop do is charged here, and
/// is put off while the share is spent.
class LoopShare {
 public:
  using Clock = std::chrono::steady_clock;

  /// Charges the thread's processor time until it is destroyed. A nested one adds nothing.
  class Charge {
   public:
    explicit Charge(LoopShare& share);
    Charge(const Charge&) = delete;
    Charge& operator=(const Charge&) = delete;
    ~Charge();

   private:
    LoopShare& share_;
    std::chrono::nanoseconds start_{0};
  };

  explicit LoopShare(bool is_limited = true) : is_limited_(is_limited) {}

  /// Returns how long the address must wait, or zero if it has time left now.
  std::chrono::milliseconds wait(Clock::time_point now = Clock::now()) const;
  void spend(std::chrono::nanoseconds time, Clock::time_point now);
  bool is_whole(Clock::time_point now) const { return whole_at_ <= now; }

 private:
  bool is_limited_;
  int open_charges_ = 0;
  Clock::time_point whole_at_;
};

}  // namespace gloam::daemon

#include "daemon/limits/loop_share.hpp"

#include <algorithm>
#include <ctime>

namespace gloam::daemon {

namespace {

constexpr int shares_of_loop = 20;
constexpr std::chrono::milliseconds loop_time_at_once{100};

// Wall-clock time would charge a client for other processes on a busy machine.
std::chrono::nanoseconds thread_time() {
  timespec used{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
  return std::chrono::seconds(used.tv_sec) + std::chrono::nanoseconds(used.tv_nsec);
}

}  // namespace

LoopShare::Charge::Charge(LoopShare& share) : share_(share) {
  if (share_.open_charges_++ == 0 && share_.is_limited_) {
    start_ = thread_time();
  }
}

LoopShare::Charge::~Charge() {
  if (--share_.open_charges_ == 0 && share_.is_limited_) {
    share_.spend(thread_time() - start_, Clock::now());
  }
}

std::chrono::milliseconds LoopShare::wait(Clock::time_point now) const {
  return std::chrono::ceil<std::chrono::milliseconds>(
      std::max(whole_at_ - shares_of_loop * loop_time_at_once, now) - now);
}

void LoopShare::spend(std::chrono::nanoseconds time, Clock::time_point now) {
  if (is_limited_) {
    whole_at_ = std::max(whole_at_, now) + shares_of_loop * time;
  }
}

}  // namespace gloam::daemon

#include "daemon/lobby/frame/waiting_line.hpp"

#include <algorithm>

namespace gloam::daemon {

namespace {

constexpr std::chrono::minutes place_kept_for{5};

}  // namespace

// Near the limit, newcomers pass through the line, so that a crowd of them comes in slowly.
bool WaitingLine::must_wait(std::int64_t account_id) const {
  const auto played = played_at_.find(account_id);
  return (overload_.level() >= Overload::Level::few_frames || !waiters_.empty()) &&
         (played == played_at_.end() || Overload::Clock::now() > played->second + place_kept_for);
}

void WaitingLine::note_playing(std::int64_t account_id) {
  const auto now = Overload::Clock::now();
  if (played_at_.size() > 2 * size_after_sweep_) {
    std::erase_if(played_at_,
                  [&](const auto& entry) { return now > entry.second + place_kept_for; });
    size_after_sweep_ = played_at_.size();
  }
  played_at_[account_id] = now;
}

std::int64_t WaitingLine::place_of(const Waiter& waiter) const {
  return std::distance(waiters_.begin(), std::ranges::find(waiters_, &waiter)) + 1;
}

void WaitingLine::advance() {
  const Overload::Level level = overload_.level();
  // Fewer come in than leave a full node, but nobody waits for ever.
  constexpr int ticks_per_admission = 20;
  ticks_waited_ = waiters_.empty() ? 0 : ticks_waited_ + 1;
  int room = level == Overload::Level::newcomers_wait
                 ? (ticks_waited_ % ticks_per_admission == 0 ? 1 : 0)
             : level == Overload::Level::few_frames ? 3
                                                    : 10;
  for (; room > 0 && !waiters_.empty(); --room) {
    Waiter* const first = waiters_.front();
    waiters_.pop_front();
    first->on_admitted();
  }
}

}  // namespace gloam::daemon

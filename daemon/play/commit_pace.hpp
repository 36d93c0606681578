#pragma once

#include <chrono>
#include <cstdint>
#include <unordered_set>

namespace gloam::daemon {

/// Decides how far apart commits start. A commit costs far more than a key in it, so with many
/// players keys wait briefly to be batched. A few players never wait, however fast they type.
class CommitPace {
 public:
  using Clock = std::chrono::steady_clock;

  void note_write(std::int64_t game_id, Clock::time_point now);
  std::chrono::microseconds gap() const;

 private:
  Clock::time_point second_start_;
  std::unordered_set<std::int64_t> games_this_second_;
  std::size_t games_last_second_ = 0;
};

}  // namespace gloam::daemon

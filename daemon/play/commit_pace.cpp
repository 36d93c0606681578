#include "daemon/play/commit_pace.hpp"

#include <algorithm>

namespace gloam::daemon {

void CommitPace::note_write(std::int64_t game_id, Clock::time_point now) {
  if (const auto age = now - second_start_; age >= std::chrono::seconds(1)) {
    games_last_second_ = age < std::chrono::seconds(2) ? games_this_second_.size() : 0;
    games_this_second_.clear();
    second_start_ = now;
  }
  games_this_second_.insert(game_id);
}

std::chrono::microseconds CommitPace::gap() const {
  constexpr std::chrono::microseconds for_each_game{3};
  constexpr std::chrono::microseconds longest{6000};
  return std::min(for_each_game * static_cast<std::int64_t>(games_last_second_), longest);
}

}  // namespace gloam::daemon

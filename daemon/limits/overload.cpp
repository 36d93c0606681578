#include "daemon/limits/overload.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <utility>

namespace gloam::daemon {

using namespace std::chrono_literals;

void Overload::note_answer(std::size_t player_hash, Clock::duration time) {
  answers_.try_emplace(player_hash, time);
}

void Overload::judge(Clock::time_point now) {
  // With fewer players there is little to give up, and the cause lies outside the node.
  constexpr std::int64_t fewest_players = 30;
  const std::int64_t players = std::ssize(answers_);
  const auto has_many_over = [&](Clock::duration limit) {
    return players >= fewest_players &&
           5 * std::ranges::count_if(answers_, [&](const auto& answer) {
             return answer.second > limit;
           }) > players;
  };
  // Giving up an animation costs little, and turning a player away costs much.
  constexpr std::array<Clock::duration, 5> limits{4ms, 5ms, 6ms, 12ms, 12ms};
  const auto index = static_cast<std::size_t>(level_);
  if (has_many_over(limits.at(index)) && level_ != Level::newcomers_wait &&
      now >= raised_at_ + 200ms) {
    level_ = static_cast<Level>(index + 1);
    raised_at_ = calm_since_ = now;
  } else if (level_ == Level::none || has_many_over(limits.at(index - 1) * 2 / 3)) {
    calm_since_ = now;
  } else if (now >= calm_since_ + 2s) {
    level_ = static_cast<Level>(index - 1);
    calm_since_ = now;
  }
  answers_.clear();
}

std::chrono::milliseconds Overload::frame_gap() const {
  constexpr std::array gaps{0ms, 0ms, 1000ms, 4000ms, 8000ms};
  return gaps.at(static_cast<std::size_t>(level_));
}

int Overload::most_handshakes() const {
  return level_ == Level::newcomers_wait ? 2
         : level_ == Level::few_frames   ? 5
                                         : std::numeric_limits<int>::max();
}

}  // namespace gloam::daemon

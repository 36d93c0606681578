#pragma once

#include <random>

#include "game/protocol/log/event.hpp"

namespace gloam::daemon {

/// Makes the events of somebody who mashes keys at any roguelike: mostly moves and answers, with
/// now and then a new window, a hang-up or a night's pause.
class RandomPlayer {
 public:
  /// Now and then it types one of the `phrases`, which can take it where mashing would not.
  RandomPlayer(std::uint64_t seed, std::vector<std::string> phrases)
      : random_(seed), phrases_(std::move(phrases)) {}

  protocol::Event next_attach();
  protocol::Event next_in_game();

 private:
  std::uint64_t below(std::uint64_t limit) { return random_() % limit; }

  std::mt19937_64 random_;
  std::vector<std::string> phrases_;
  std::string rest_of_phrase_;
  std::uint64_t unix_time_ = 1'800'000'000;
};

}  // namespace gloam::daemon

#pragma once

#include <random>

#include "game/protocol/log/event.hpp"

namespace gloam::daemon {

/// Makes the events of somebody who mashes keys at any roguelike: mostly moves and answers, with
/// now and then a new window, a hang-up or a night's pause.
class RandomPlayer {
 public:
  explicit RandomPlayer(std::uint64_t seed) : random_(seed) {}

  protocol::Event next_attach();
  protocol::Event next_in_game();

 private:
  std::uint64_t below(std::uint64_t limit) { return random_() % limit; }

  std::mt19937_64 random_;
  std::uint64_t unix_time_ = 1'800'000'000;
};

}  // namespace gloam::daemon

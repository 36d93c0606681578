#pragma once

#include <cstdint>

namespace gloam::tools {

enum class Policy : std::uint8_t {
  careful,
  /// Only explores, attacks and descends. It should never win.
  naive
};

/// How the bot cheats, to measure the luck test.
struct Rewinds {
  /// In a game.
  int most_deaths = 0;
  /// It goes back a random number of moves, and not as few as will do.
  bool far = false;
};

}  // namespace gloam::tools

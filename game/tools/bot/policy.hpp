#pragma once

#include <cstdint>

namespace gloam::tools {

enum class Policy : std::uint8_t {
  careful,
  /// Only explores, attacks and descends. It should never win.
  naive,
  /// These three play as the careful one does, but for one habit.
  open_lantern,
  always_veiled,
  /// Takes the stairs as soon as it finds them.
  dive
};

/// How the bot cheats, to measure the luck test.
struct Rewinds {
  /// The most deaths to undo in one game.
  int most_deaths = 0;
  /// If this is set, the bot goes back a random number of moves, and not the fewest that will do.
  bool far = false;
};

}  // namespace gloam::tools

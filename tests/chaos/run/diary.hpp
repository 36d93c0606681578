#pragma once

#include "tests/chaos/run/script.hpp"

namespace gloam::chaos {

/// A screen that a bot saw, and how many keys give it.
struct Sighting {
  std::size_t key_count = 0;
  ScreenHash screen = 0;
};

/// All that a bot saw of one game, in order. It is kept outside everything that faults can reach.
struct Diary {
  protocol::Setup setup;
  std::vector<Sighting> sightings;
  /// The index of the first sighting of the game's last screen, if there was one.
  std::optional<std::size_t> ending;
  /// The receipt on the last screen is added each time that it is shown.
  std::vector<std::string> receipts;
};

}  // namespace gloam::chaos

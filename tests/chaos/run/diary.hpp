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
  /// The first sighting of the last screen, if there was one.
  std::optional<std::size_t> ending;
  /// From the last screen, each time that it showed one.
  std::vector<std::string> receipts;
};

}  // namespace gloam::chaos

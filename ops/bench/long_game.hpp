#pragma once

#include "ops/bench/workshop.hpp"

namespace gloam::ops {

/// An unfinished game of about 20,000 turns on the workshop's server.
struct LongGame {
  SshPlayer player;
  /// As an engine of its own counts them. Whoever measures checks them against the screen.
  std::int64_t turns = 0;
  std::size_t keys = 0;
};

/// The bot's longest descent, cut short before its end.
LongGame play_long_game(Workshop& workshop);

}  // namespace gloam::ops

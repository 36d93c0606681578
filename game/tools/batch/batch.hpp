#pragma once

#include <optional>
#include <string>

#include "game/tools/batch/tally.hpp"

namespace gloam::tools {

struct Batch {
  std::string mode;
  /// The seed's text. Of several games, the third has this text and "-3".
  std::string seed;
  int games = 1;
  /// The folder for replay files: SEED.gloam, or SEED.0003.gloam for the third of several.
  std::optional<std::string> out;
  std::string engine_hash;
};

/// Lets the bot play on every core. Throws, with a line for the user, for an unknown mode, a bad
/// seed or a folder that cannot be written.
Tally play_batch(Batch batch);

}  // namespace gloam::tools

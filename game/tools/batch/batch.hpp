#pragma once

#include <optional>
#include <string>

#include "game/tools/batch/batch_totals.hpp"
#include "game/tools/batch/workers.hpp"

namespace gloam::tools {

struct Batch {
  std::string mode;
  /// The seed's text. In a batch of several games, the third uses this text followed by "-3".
  std::string seed;
  int games = 1;
  /// How many bots play each game together.
  int party = 1;
  /// The folder for replay files: SEED.gloam, or SEED.0003.gloam for the third of several.
  std::optional<std::string> out;
  std::string engine_hash;
  Policy policy = Policy::careful;
  /// Case is ignored, and a hyphen may stand for a space. If this is empty, each game's seed
  /// chooses.
  std::optional<std::string> background;
  /// Each game's dump is written beside its replay file, with ".txt" in place of ".gloam".
  bool dumps = false;
  /// Each game is given the luck test.
  bool luck = false;
  Rewinds rewinds;
};

/// Lets the bot play on every core. Throws, with a line for the user, for an unknown mode or
/// background, a bad seed or a folder that cannot be written.
BatchTotals play_batch(Batch batch, const Progress& progress = {});

/// A practice game, as the bot plays it.
protocol::Setup setup_for(const std::string& mode, const std::string& seed_text);

}  // namespace gloam::tools

#pragma once

#include <cstdint>
#include <set>
#include <string>

#include "game/tools/batch/workers.hpp"

namespace gloam::tools {

/// How far the random keys got.
struct Mashed {
  std::int64_t keys = 0;
  std::int64_t turns = 0;
  int screens = 0;
  int endings = 0;
  /// The places where keys were pressed.
  std::set<std::string> places;
};

/// Presses random keys in every mode, in short bursts from points all through the bot's games, and
/// draws the screen at odd sizes. It is for finding crashes: the same seed presses the same keys.
Mashed mash(const std::string& seed, int keys, const Progress& progress = {});

}  // namespace gloam::tools

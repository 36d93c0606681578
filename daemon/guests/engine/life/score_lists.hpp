#pragma once

#include "daemon/guests/engine/life/entry_paths.hpp"

namespace gloam::guest_engine {

/// Reads the result of a game that keeps no log of results, from the entry's `scores`. Returns the
/// fields of a line of an xlogfile, without the name and the times, or an empty string if the game
/// has not ended.
std::string result_in_scores(const EntryPaths& paths, const Files& files);

}  // namespace gloam::guest_engine

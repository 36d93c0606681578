#pragma once

#include <chrono>

#include "daemon/guests/engine/kernel/file_tree.hpp"
#include "daemon/guests/engine/life/entry_paths.hpp"
#include "daemon/guests/entries/entry.hpp"
#include "game/protocol/wire/messages.hpp"

namespace gloam::guest_engine {

struct GameTimes {
  std::chrono::seconds start;
  std::chrono::seconds end;
};

/// Returns the ending, if the sitting that changed `before` into `after` added a result to the
/// game's log of results. What was in that log before the sitting never counts.
std::optional<protocol::Ending> ending_between(const EntryPaths& paths, const Files& before,
                                               const Files& after, GameTimes times);

/// Adds to a hello the fields that the game's results have, and their possible values.
void describe_results(const daemon::GuestEntry& entry, protocol::Fields& hello);

/// Returns the lines that head the dump of a game that writes none.
std::string summary_of(const protocol::Fields& result);

}  // namespace gloam::guest_engine

#pragma once

#include "daemon/guests/engine/kernel/file_tree.hpp"
#include "daemon/guests/entries/entry.hpp"
#include "game/protocol/wire/messages.hpp"

namespace gloam::guest_engine {

/// Returns the ending, if the sitting that changed `before` into `after` added a result to the
/// game's log of results. What was in that log before the sitting never counts.
std::optional<protocol::Ending> ending_between(const daemon::GuestEntry& entry,
                                               const std::string& player, const Files& before,
                                               const Files& after);

}  // namespace gloam::guest_engine

#pragma once

#include "daemon/tournaments/audit/checks/game_files.hpp"
#include "game/protocol/replay/replay_file.hpp"

namespace gloam::daemon {

/// Whether the ledger has a round of log commitments between the game's start and its result.
bool spans_a_round(const StartedGame& started, const Chain& chain);

/// Returns nothing if the proofs are of the bundle's own ledger, cover every round of the game's
/// life, and match its log. The game must have a result, and the replay must have proofs.
std::string objection_to_rewinding(const StartedGame& started, const Chain& chain,
                                   const protocol::Replay& replay);

}  // namespace gloam::daemon

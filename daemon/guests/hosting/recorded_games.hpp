#pragma once

#include "daemon/engines/verifier/verify.hpp"
#include "daemon/guests/hosting/guest_catalogue.hpp"
#include "daemon/play/open_game.hpp"

namespace gloam::daemon {

// Where guest games that are played in an engine meet the other ways of hosting. Call these from a
// worker.

/// Returns how to open the player's game in an engine, or nothing if it is to be hosted. A game
/// that has been begun in either way goes on in that way.
std::optional<PlayRequest::Guest> recorded_game_for(sql::Connection& database,
                                                    const GuestCatalogue& catalogue,
                                                    const GuestEntry& entry,
                                                    const sql::Account& player);

/// Adds the result to the guest game's own log and boards, and passes on its bones.
void pass_on_verified_game(const GuestCatalogue& catalogue, sql::Connection& database,
                           const sql::GameSummary& game, const Verdict& verdict);

}  // namespace gloam::daemon

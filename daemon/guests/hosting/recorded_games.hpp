#pragma once

#include "daemon/engines/verifier/verify.hpp"
#include "daemon/guests/hosting/guest_catalogue.hpp"
#include "daemon/play/guest_upkeep.hpp"
#include "daemon/play/open_game.hpp"

namespace gloam::daemon {

// Where guest games that are played in an engine meet the other ways of hosting. Call these from a
// worker.

/// Whether the player has a game that can only be hosted: one from before recording, or that the
/// operator has loaded or imported.
bool has_hosted_game(sql::Connection& database, const GuestEntry& entry,
                     const sql::Account& player);

/// Returns a `PlayRequest`'s `guest`, or nothing if the game is to be hosted. Throws Refusal.
std::optional<Engine> recorded_game_for(sql::Connection& database, const GuestCatalogue& catalogue,
                                        const GuestEntry& entry, const sql::Account& player);

GuestUpkeep upkeep_of_recorded_games(const GuestCatalogue& catalogue);

/// Adds the result to the guest game's own log and boards, and passes on its bones and shared
/// files.
void pass_on_ended_game(const GuestCatalogue& catalogue, sql::Connection& database,
                        const sql::GameSummary& game, const Verdict& verdict);

/// Does the first part of that alone, for a verifier that does not host the game.
void add_result_line(sql::Connection& database, const sql::GameSummary& game);

}  // namespace gloam::daemon

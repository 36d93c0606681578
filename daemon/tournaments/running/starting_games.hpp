#pragma once

#include "daemon/tournaments/running/entrant_actions.hpp"

namespace gloam::daemon {

// These throw Refusal.

/// Joins the tournament if need be, and adds a game with no lease. Returns nothing if the account
/// already has an unfinished game of that mode there. The mode may be left out if there is only
/// one.
std::optional<protocol::Setup> start_tournament_game(sql::Connection& database,
                                                     EngineArchive& archive,
                                                     const sql::Account& account,
                                                     const std::string& name,
                                                     const std::string& asked_mode = "");

/// The mode of the ordinary game that the account plays in place of this running tournament, if it
/// is outside the standings.
std::optional<std::string> mode_outside_standings(sql::Connection& database,
                                                  const sql::Account& account,
                                                  const std::string& name);

/// Call this before each sitting of a tournament's game. Returns the blitz rules, if there are any.
std::optional<BlitzRules> admit_to_sitting(sql::Connection& database, const std::string& name);

}  // namespace gloam::daemon

#pragma once

#include "daemon/tournaments/running/entrant_actions.hpp"

namespace gloam::daemon {

// These throw Refusal.

/// Joins if need be, and adds a game that nobody holds. Empty if the account has one there already.
std::optional<protocol::Setup> start_tournament_game(sql::Connection& database,
                                                     EngineArchive& archive,
                                                     const sql::Account& account,
                                                     const std::string& name);

/// The mode of the ordinary game that the account plays in place of this running tournament, if it
/// is outside the standings.
std::optional<std::string> mode_outside_standings(sql::Connection& database,
                                                  const sql::Account& account,
                                                  const std::string& name);

/// Before each sitting at a tournament's game. Returns its clock's rules, if it has any.
std::optional<BlitzRules> admit_to_sitting(sql::Connection& database, const std::string& name);

}  // namespace gloam::daemon

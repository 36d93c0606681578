#pragma once

#include <string>

#include "sql/connection/connection.hpp"

namespace gloam::daemon {

// These two return a message for the operator, and throw Refusal. Repeating an interrupted call
// finishes its work.

/// Takes a ruleset's games out of the ranking. The reason is public, and may be empty.
std::string retire_ruleset(sql::Connection& database, const std::string& ruleset,
                           const std::string& reason);
std::string reinstate_ruleset(sql::Connection& database, const std::string& ruleset);

/// What a player is told of a game that a retirement has left unranked. Empty for any other.
std::string retirement_notice(sql::Connection& database, std::int64_t game_id);

}  // namespace gloam::daemon

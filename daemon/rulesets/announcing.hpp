#pragma once

#include <string>

#include "game/protocol/wire/fields.hpp"
#include "sql/connection/connection.hpp"

namespace gloam::daemon {

/// No account can have this name.
inline constexpr const char* ruleset_operator = "(operator)";

/// Tells the audit log, every node and the ledger of a change to the ruleset that `fields` names.
/// Call last in the transaction that makes it.
void announce_ruleset_change(sql::Connection& database, const std::string& actor,
                             const std::string& kind, const protocol::Fields& fields);

/// Throws Refusal unless an engine or a game has this ruleset.
void require_known_ruleset(sql::Connection& database, const std::string& ruleset);

}  // namespace gloam::daemon

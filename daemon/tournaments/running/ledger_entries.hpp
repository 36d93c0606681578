#pragma once

#include "daemon/tournaments/running/entrant_actions.hpp"

namespace gloam::daemon {

// How a tournament's entries get into the ledger. These throw Refusal.

/// If a player is given, other players' games are left out.
TournamentState tournament_state_of(sql::Connection& database, const std::string& tournament,
                                    const std::optional<std::string>& player = {});

/// Call this in a transaction. The tournament stays locked until that ends.
Tournament locked_tournament(sql::Connection& database, const std::string& name);

/// Appends the entry if the tournament's state accepts it, and returns the new state. The
/// tournament must be locked.
TournamentState record_entry(sql::Connection& database, const std::string& tournament,
                             const std::string& kind, protocol::Fields fields);

/// Computes and stores the standings. Once the tournament is revealed, the ledger gets their hash.
/// The tournament must be locked.
void renew_standings(sql::Connection& database, const sql::TournamentRow& tournament);

}  // namespace gloam::daemon

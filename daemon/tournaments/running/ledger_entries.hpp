#pragma once

#include "daemon/tournaments/running/entrant_actions.hpp"

namespace gloam::daemon {

// How a tournament's entries get into the ledger. These throw Refusal.

/// With a player, other players' games are left out.
TournamentState tournament_state_of(sql::Connection& database, const std::string& tournament,
                                    const std::optional<std::string>& player = {});

/// In a transaction, which then has it to itself.
Tournament locked_tournament(sql::Connection& database, const std::string& name);

/// Appends the entry if the annals take it, and returns them with it. The tournament must be
/// locked.
TournamentState record_entry(sql::Connection& database, const std::string& tournament,
                             const std::string& kind, protocol::Fields fields);

/// Works them out and stores them. Once the tournament is revealed, the ledger gets their hash.
/// It must be locked.
void renew_standings(sql::Connection& database, const sql::TournamentRow& tournament);

}  // namespace gloam::daemon

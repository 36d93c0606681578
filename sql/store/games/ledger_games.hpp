#pragma once

#include "game/protocol/log/event.hpp"
#include "sql/connection/connection.hpp"
#include "sql/store/ledger/ledger.hpp"

namespace gloam::sql {

// These add the ledger entries that follow a game's start. A game with no start entry gets none.
// Call each last, in the transaction that stores the fact, with the game's row locked.

void enter_result(Connection& database, std::int64_t game_id, const protocol::Fields& result,
                  const protocol::Log& log);

/// Adds an entry for each key that these events void, unless the key already has one.
void enter_voids(Connection& database, std::int64_t game_id, const protocol::Log& events);

/// Only a rejection, a reported game of a tournament, or the reversal of either makes an entry.
void enter_verdict(Connection& database, std::int64_t game_id, const std::string& verdict,
                   const std::string& reason);

/// Returns the latest verdict among a game's entries, or `verified` if they have none.
std::string verdict_in(const Ledger& entries);

/// Empty unless the ledger has the game's result.
std::string receipt_of_game(Connection& database, std::int64_t game_id);

/// Call this straight after a restore's entry, for a game that the restore may have rewound.
void enter_unranking(Connection& database, std::int64_t game_id);

}  // namespace gloam::sql

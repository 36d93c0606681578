#pragma once

#include <vector>

#include "sql/store/accounts/accounts.hpp"

namespace gloam::sql {

// A game is struck for what the ledger says of it or of its player. To change that, lock the games,
// add the entry, and then apply the rule, all in one transaction.

/// Also takes the boards' lock, which must come before the ledger's.
void lock_for_strike(Connection& database, const std::vector<std::int64_t>& game_ids);
void apply_strikes(Connection& database, const std::vector<std::int64_t>& game_ids);

bool should_be_struck(Connection& database, std::int64_t game_id);

std::vector<std::int64_t> games_in_tournament(Connection& database, std::int64_t tournament_id,
                                              const Account& player);

/// For the result of a guest game that was only hosted. Returns false if nothing changed.
bool set_result_struck(Connection& database, std::int64_t result_id, bool is_struck);

}  // namespace gloam::sql

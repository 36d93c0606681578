#pragma once

#include <string>

#include "sql/connection/connection.hpp"
#include "sql/store/accounts/accounts.hpp"

namespace gloam::sql {

// These two remove at most `most`, in one transaction, and return how many.

/// Removes practice games that have a verdict, and ended more than `days` days ago.
std::int64_t remove_old_practice_games(Connection& database, std::int64_t days, int most);
/// Removes engines that are not in use, and were added more than `days` days ago.
std::int64_t remove_unused_engines(Connection& database, std::int64_t days, int most);

bool was_game_removed(Connection& database, std::int64_t id);
/// Returns the message for somebody who asks for a game that does not exist.
std::string why_no_game(Connection& database, std::int64_t id);

/// Removes the account's practice games that have a verdict. Returns how many.
std::int64_t remove_practice_games_of(Connection& database, const Account& account);

/// The storage that an account's ended games take.
struct StoredBytes {
  std::int64_t total = 0;
  std::int64_t practice = 0;
};
StoredBytes bytes_stored_by(Connection& database, const Account& account);

}  // namespace gloam::sql

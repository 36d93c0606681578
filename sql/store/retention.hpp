#pragma once

#include <string>

#include "sql/connection/connection.hpp"

namespace gloam::sql {

// Each removes at most `most`, in one transaction, and returns how many.

/// Those that have a verdict, and ended more than so many days ago.
std::int64_t remove_old_practice_games(Connection& database, std::int64_t days, int most);
/// Those that are not in use, and were added more than so many days ago.
std::int64_t remove_unused_engines(Connection& database, std::int64_t days, int most);

bool was_game_removed(Connection& database, std::int64_t id);
/// For whoever asks for a game that is not there.
std::string why_no_game(Connection& database, std::int64_t id);

}  // namespace gloam::sql

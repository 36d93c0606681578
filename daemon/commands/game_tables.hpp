#pragma once

#include <string>
#include <vector>

#include "sql/store/game_lists.hpp"

// Lists of games as text, for commands and for the lobby. Lines are printable and fit 78 columns.

namespace gloam::daemon {

enum class Listing { scores, live, games };

struct GameTable {
  std::string heading;
  /// One for each game.
  std::vector<std::string> rows;
};

/// A star after the mode marks a game that is not ranked.
GameTable tabulate(Listing listing, const sql::GameList& games);

/// What to say in place of a table with no rows.
std::string empty_table_text(Listing listing);

/// The verdict of an ended game, and the state of any other.
std::string standing_of(const sql::GameSummary& game);

}  // namespace gloam::daemon

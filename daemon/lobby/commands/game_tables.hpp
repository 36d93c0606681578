#pragma once

#include <array>
#include <string>
#include <vector>

#include "sql/store/games/game_lists.hpp"

// Lists of games as text, for commands and for the lobby. Lines are printable and fit 78 columns.

namespace gloam::daemon {

struct Period {
  const char* name;
  const char* phrase;
  int days;
};

inline constexpr std::array<Period, 5> periods{{{"all", "all time", 0},
                                                {"year", "the last year", 365},
                                                {"month", "the last 30 days", 30},
                                                {"week", "the last week", 7},
                                                {"day", "the last 24 hours", 1}}};

enum class Listing { scores, live, games };

struct GameTable {
  std::string heading;
  /// There is one row for each game.
  std::vector<std::string> rows;
};

/// A star after the mode marks a game that is not ranked. On a board by time or streak, that takes
/// the place of the depth.
GameTable tabulate(Listing listing, const sql::GameList& games, const std::string& by = "score");

/// What to say in place of a table with no rows.
std::string empty_table_text(Listing listing);

/// The verdict of an ended game, and the state of any other.
std::string state_text(const sql::GameSummary& game);

}  // namespace gloam::daemon

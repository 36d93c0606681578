#pragma once

#include "sql/store/boards/boards.hpp"
#include "sql/store/boards/search.hpp"
#include "web-scoreboard/http/query.hpp"

namespace gloam::web {

// The parameters that pages and the API share. These throw an HttpError of 400.

struct BoardQuery {
  /// score, turns, time or streak.
  std::string by;
  /// Meaningless for streaks.
  sql::Ranking ranking = sql::Ranking::score;
  sql::BoardFilter filter;
  sql::Slice slice;
};

/// Reads `by`, `mode`, `background`, `people`, `ruleset`, `period`, `bots`, `cursor` and `limit`. A
/// period is day, week, month or year, counted back from now; all; or 2026 or 2026-12, in UTC.
BoardQuery board_query(const Query& query);

struct GameQuery {
  sql::GameFilter filter;
  sql::Slice slice;
};

/// Reads `player`, `mode`, `state`, `killer`, `place`, `outcome`, `q`, `cursor` and `limit`.
GameQuery game_query(const Query& query);

/// Reads `bots`, which is true, 1 or on; or false or 0.
bool asks_for_bots(const Query& query);

/// Reads `cursor` and `limit`, and ignores other parameters.
sql::Slice slice_of(const Query& query);
/// Encodes the cursor as a value of the parameter `cursor`.
std::string cursor_text(const sql::Cursor& cursor);

}  // namespace gloam::web

#pragma once

#include "sql/store/database/paging.hpp"
#include "sql/store/games/game_lists.hpp"

namespace gloam::sql {

/// An empty text matches any game. Letter case does not matter.
struct GameFilter {
  std::string player;
  std::string mode;
  /// The state is live, saved or ended.
  std::string state;
  /// These four find only verified games.
  std::string killer;
  std::string place;
  std::string outcome;
  /// Words that the dump must all hold. Those in double quotes must stand together. A word is
  /// a run of ASCII letters and digits, and only the first 32 count.
  std::string text;
};

/// Returns the newest first. The work is bounded, so even a short or empty page may have a next.
Paged<GameSummary> search_games(Connection& database, const GameFilter& filter, const Slice& slice);

}  // namespace gloam::sql

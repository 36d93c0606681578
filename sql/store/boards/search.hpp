#pragma once

#include "sql/store/database/paging.hpp"
#include "sql/store/games/game_lists.hpp"

namespace gloam::sql {

/// An empty text means any. Letter case does not matter.
struct GameFilter {
  std::string player;
  std::string mode;
  /// live, saved or ended.
  std::string state;
  /// These four find verified games alone.
  std::string killer;
  std::string place;
  std::string outcome;
  /// Words that the dump must all hold. Those in double quotes must stand together. A word is
  /// a run of ASCII letters and digits, and only the first 32 count.
  std::string text;
};

/// Newest first. The work is bounded, so a page can be short, even empty, and still have a next.
Paged<GameSummary> search_games(Connection& database, const GameFilter& filter, const Slice& slice);

}  // namespace gloam::sql

#pragma once

#include <map>
#include <string>

#include "game/protocol/log/event.hpp"
#include "game/protocol/log/setup.hpp"

namespace gloam::tools {

/// What the luck test made of some games.
struct LuckCounts {
  void add(const LuckCounts& more);

  int games = 0;
  /// The games flagged at thresholds of 1 in 20 and of one in a million.
  int flagged_at_20 = 0;
  int flagged_at_million = 0;
  std::int64_t commands_tried = 0;
  std::int64_t risks = 0;
  int deaths = 0;
  /// The deaths at a command that was judged dangerous.
  int deaths_foreseen = 0;
};

/// Runs the luck test on one game.
LuckCounts count_luck(const protocol::Setup& setup, const protocol::Log& log);

struct LuckTotals {
  void add(int deaths_undone, const LuckCounts& game);

  LuckCounts all;
  /// The key is the fewest deaths undone in each band: 0, 1, 2 to 3, 4 to 7 and so on.
  std::map<int, LuckCounts> bands;
};

inline int most_in_band(int fewest) { return fewest == 0 ? 0 : 2 * fewest - 1; }

}  // namespace gloam::tools

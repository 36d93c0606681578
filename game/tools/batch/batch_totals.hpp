#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>

#include "game/tools/batch/luck_totals.hpp"
#include "game/tools/batch/winner_totals.hpp"
#include "game/tools/bot/play.hpp"

namespace gloam::tools {

using Counts = std::map<std::string, std::int64_t>;

/// Games and wins, for each background or the like.
struct WinRates {
  void add(const std::string& name, bool won);

  Counts games;
  Counts wins;
};

/// The results of many games, added up. The order in which they come does not matter.
struct BatchTotals {
  void add(const std::string& seed, const PlayedGame& game);

  std::int64_t games = 0;
  std::int64_t wins = 0;
  std::int64_t deaths = 0;
  std::int64_t turns = 0;
  std::int64_t turns_of_wins = 0;
  std::int64_t keys = 0;
  /// Games in which oil, food or healing ran out.
  std::int64_t ran_out = 0;
  WinnerTotals winners;
  WinRates by_background;
  WinRates by_people;
  /// Each branch counts only the games that entered it.
  WinRates by_branch;
  /// The way back from the Hearth counts as one depth, "ascent".
  Counts deaths_by_depth;
  Counts deaths_by_killer;
  /// The place where each game that the bot gave up had got to, by its seed.
  std::map<std::string, std::string> stuck;
  /// What any of the games showed.
  Usage usage;
  /// This counts only the games that were given the luck test.
  LuckTotals luck;
};

}  // namespace gloam::tools

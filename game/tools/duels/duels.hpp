#pragma once

#include <array>
#include <string>
#include <vector>

#include "game/content/creatures/background.hpp"
#include "game/content/creatures/monster.hpp"
#include "game/tools/batch/workers.hpp"

namespace gloam::tools {

/// Bouts between one kind of monster and one build, added up.
struct Bouts {
  int fought = 0;
  int won = 0;
  /// Neither fell: the monster fled, or could not be hurt.
  int drawn = 0;
  /// The most that each bout took from shield, stamina and health together, in percent.
  int lost_percents = 0;
};

struct DuelRow {
  content::Monster kind{};
  int level = 0;
  /// Indexed by background.
  std::array<Bouts, content::count_of<content::Background>> bouts{};
};

/// Pits one of each kind, awake and in a bare room, against each background as the bot would have
/// built it by that kind's depth, with an empty pack. The rows are in order of level.
std::vector<DuelRow> fight_duels(const std::string& seed, int rounds,
                                 const Progress& progress = {});

}  // namespace gloam::tools

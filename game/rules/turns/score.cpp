#include "game/rules/turns/score.hpp"

#include <algorithm>

namespace gloam::rules {

std::array<ScoreLine, 5> itemised_score(const World& world) {
  const bool won = world.fate.outcome == Outcome::won;
  return {{
      {"Depths reached", 500 * std::max(world.hero.deepest - 1, 0)},
      {"Monsters slain", 5 * world.hero.levels_slain},
      {"Gold", world.hero.gold},
      {"The ember", won ? 5000 : 0},
      {"A swift win", won ? std::max(about(world.mode).par_turns - world.turns, 0) : 0},
  }};
}

int score(const World& world) {
  int total = 0;
  for (const ScoreLine& line : itemised_score(world)) {
    total += line.points;
  }
  return total;
}

}  // namespace gloam::rules

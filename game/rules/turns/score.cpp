#include "game/rules/turns/score.hpp"

#include <algorithm>

namespace gloam::rules {

std::array<ScoreLine, 7> itemised_score(const World& world, int seat) {
  const Character& member = world.party[seat];
  const Hero& hero = member.hero;
  const content::ModeKind& mode = about(world.mode);
  const bool won = member.fate.outcome == Outcome::won;
  const bool is_arena = world.mode == content::Mode::arena;
  // A win outweighs all else that a mode has to give, and speed can add as much again.
  const int victory = 1000 * mode.last_depth;
  const int turns_saved = won ? std::max(mode.par_turns - member.turns, 0) : 0;
  return {{
      {is_arena ? "Rounds won" : "Depths reached",
       500 * (is_arena ? hero.rounds_won - member.rounds_missed : std::max(hero.deepest - 1, 0))},
      {"Kinds overcome", 5 * hero.deeds.levels_overcome},
      {"Uniques and bounties", 200 * (hero.deeds.uniques_slain + hero.deeds.bounties_paid)},
      {"Gold found", hero.deeds.gold_found / 2},
      {"The ember", hero.has_ember ? victory / 4 : 0},
      {"Victory", won ? victory : 0},
      {"A swift win", turns_saved * victory / std::max(mode.par_turns, 1)},
  }};
}

int score(const World& world, int seat) {
  int total = 0;
  for (const ScoreLine& line : itemised_score(world, seat)) {
    total += line.points;
  }
  return total;
}

}  // namespace gloam::rules

#include <algorithm>
#include <string>
#include <vector>

#include "game/core/random/pick.hpp"
#include "game/rules/generation/make_floor.hpp"
#include "game/rules/generation/stock/bestiary.hpp"

namespace gloam::rules {
namespace {

/// Returns one of the deepest uniques that can fight on dry sand.
std::optional<content::Monster> pick_champion(core::Stream& rolls) {
  constexpr int least_level = 12;
  std::vector<content::Monster> champions;
  for (const content::Monster id : content::all<content::Monster>) {
    const content::MonsterKind& kind = about(id);
    if (kind.unique && !kind.haunts.empty() && kind.level >= least_level &&
        !generation::is_aquatic(id)) {
      champions.push_back(id);
    }
  }
  return champions.empty() ? std::nullopt : std::optional(pick_one(champions, rolls));
}

/// A monster that waits for its prey would make a dull round.
bool comes_to_fight(const Actor& monster) {
  return monster[Attribute::rooted] == 0 && !monster.has(content::Tactic::ambush) &&
         !monster.has(content::Tactic::guard_post) && !monster.has(content::Tactic::steal) &&
         !generation::is_aquatic(monster.kind);
}

}  // namespace

core::FixedList<Actor, 16> make_wave(const core::Secret& world_key, int round) {
  constexpr int most_draws = 40;
  core::Stream rolls(world_key, "wave " + std::to_string(round));
  // The bell curve reaches two levels past its peak.
  const generation::Habitat habitat{.native_level = std::max(2 * round - 2, 1), .level = round + 1};
  core::FixedList<Actor, 16> wave;
  int might = 270 + 95 * round;
  const auto enlist = [&](const generation::Band& band) {
    for (const Actor& monster : band) {
      if (might > 0 && !wave.full() && (about(monster.kind).unique || comes_to_fight(monster))) {
        wave.push_back(monster);
        might -= generation::might_of(monster);
      }
    }
  };
  if (round == about(content::Mode::arena).last_depth) {
    if (const auto champion = pick_champion(rolls)) {
      enlist({make_monster(*champion, habitat.level + 1, {})});
    }
  }
  for (int draw = 0; draw < most_draws && might > 0; ++draw) {
    const content::Monster kind = pick_kind(habitat, rolls);
    enlist(muster(habitat, kind, rolls));
  }
  return wave;
}

}  // namespace gloam::rules

#include "game/tools/bot/lantern.hpp"

#include <algorithm>

#include "game/core/paths/flood.hpp"
#include "game/tools/bot/routes.hpp"

namespace gloam::tools {
namespace {

/// With this much oil, it explores with the lantern open.
constexpr int plenty_of_oil = 300;

bool wants_light_to_fight(const View& view, const Battle& battle) {
  const bool needs_light = std::ranges::any_of(battle.foes, [&](const Foe& foe) {
    return foe.is_threat && view.examine(foe.seen)[Attribute::shadowy] > 0;
  });
  const bool is_slight = battle.peril < 15 && battle.turns_left <= 3;
  return needs_light || !view.is_veiled() || (!is_slight && !view.stands_in_light());
}

bool wants_light(const View& view, const Battle& battle, const Memory& memory) {
  // The last of its dread is kept for creeping up on monsters.
  constexpr int dread_to_explore_with = 80;
  constexpr int dread_to_stalk_with = 92;
  if (view.has_ember() || view.mode() == content::Mode::arena) {
    return true;
  }
  if (battle.threats > 0) {
    return wants_light_to_fight(view, battle);
  }
  // Light gives a sneak away, and it is not worth half a turn to veil while a hunter is about.
  if (!battle.foes.empty() || memory.quarry) {
    return view.examine(memory.quarry && battle.foes.empty()
                            ? *memory.quarry
                            : battle.foes[0].seen)[Attribute::shadowy] > 0 ||
           view.dread() >= dread_to_stalk_with;
  }
  return view.dread() >= dread_to_explore_with || view.oil() > plenty_of_oil ||
         (view.is_hunted() && !view.is_veiled());
}

}  // namespace

Choice tend_lantern(const View& view, Policy policy, const Battle& battle, Memory& memory) {
  constexpr int turns_between_changes = 4;
  const bool is_wanted = policy == Policy::open_lantern ||
                         (policy != Policy::always_veiled && wants_light(view, battle, memory));
  const bool can_change =
      view.is_veiled() ? view.oil() > 0 || view.has_ember() : view.lantern_radius() > 0;
  // Veiling may hide the very creature that it was done for.
  const bool is_too_soon =
      battle.threats == 0 && view.turns() < memory.lantern_changed_on + turns_between_changes;
  if (is_wanted != view.is_veiled() || !can_change || is_too_soon) {
    return std::nullopt;
  }
  memory.lantern_changed_on = view.turns();
  return Command{.verb = Verb::veil};
}

Choice ease_dread(const View& view, Memory& memory) {
  constexpr int dread_worth_a_walk = 45;
  constexpr int longest_walk = 10;
  if (view.is_dread_easing()) {
    memory.steps_to_fire = 0;
    return Command{};
  }
  if (view.dread() < dread_worth_a_walk || memory.steps_to_fire > 2 * longest_walk) {
    return std::nullopt;
  }
  const rules::Map& map = view.floor().map();
  const Point here = view.self().at;
  const CellSet cold = map.cells_of(content::Terrain::cold_brazier) & view.known();
  for (const Point direction : core::directions) {
    if (cold.contains(here + direction)) {
      ++memory.steps_to_fire;
      return Command{.verb = Verb::step, .target = here + direction};
    }
  }
  const CellSet firesides = ((map.fixtures() | map.glows() | cold) & view.known()).grown() &
                            safe_ground(view) &
                            core::reachable(view.known_passable(), here, longest_walk);
  const Choice step = step_towards(view, firesides);
  memory.steps_to_fire += step ? 1 : 0;
  return step;
}

}  // namespace gloam::tools

#include "game/tools/bot/lantern.hpp"

#include <algorithm>

namespace gloam::tools {
namespace {

/// With this much oil, it explores with the lantern open.
constexpr int plenty_of_oil = 220;

bool wants_light_to_fight(const View& view, const Battle& battle) {
  const bool needs_light = std::ranges::any_of(battle.foes, [&](const Foe& foe) {
    return foe.is_threat && view.examine(foe.seen)[Attribute::shadowy] > 0;
  });
  const bool is_slight = battle.peril < 15 && battle.turns_left <= 3;
  return needs_light || !view.is_veiled() || (!is_slight && !view.stands_in_light());
}

bool wants_light(const View& view, const Battle& battle, Memory& memory) {
  memory.is_easing_dread =
      view.dread() >= rules::warning_dread || (memory.is_easing_dread && view.dread() > 0);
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
           memory.is_easing_dread;
  }
  return memory.is_easing_dread || view.oil() > plenty_of_oil ||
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

}  // namespace gloam::tools

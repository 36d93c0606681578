#include "game/rules/combat/death.hpp"

#include "game/rules/actions/pack.hpp"
#include "game/rules/character/merit.hpp"
#include "game/rules/character/possession.hpp"
#include "game/rules/combat/after_a_kill.hpp"
#include "game/rules/magic/casting.hpp"
#include "game/rules/party/members.hpp"
#include "game/rules/terrain/zones.hpp"

namespace gloam::rules {

void die(World& world, Handle handle, const Event& blow) {
  if (world.is_member(handle)) {
    world.player().health = 0;
    world.fate() = {.outcome = Outcome::died, .blow = blow};
    if (!world.is_over()) {
      fall(world);
    }
    return;
  }
  const Actor monster = world.actor(handle);
  if (monster.is_unique()) {
    as_each(world, world.members_here() | Seats::of(world.seat()), [&] {
      world.report_to_timeline({.kind = EventKind::slew, .subject = who_is(monster.kind)});
    });
  } else if (blow.kind != EventKind::fell) {
    world.report({.kind = EventKind::slew}, handle);
  }
  dismiss(world, handle);
  if (!monster.is_conjured) {
    credit_kill(world, monster);
    feed_demon_blood(world);
  }
  act_on_kill(world, monster);
  if (monster.is_of_zone) {
    shrink_zone(world);
  }
  if (monster.stolen_gold > 0) {
    // Appraised gold has been counted as found once already.
    lay_down(world, monster.at, {.appraised = true, .count = word(monster.stolen_gold)},
             LootState::seen);
  }
  if (monster.carries_ember) {
    world.report({.kind = EventKind::ember_fell});
    lay_down(world, monster.at, {.kind = content::Item::ember, .count = 1}, LootState::seen);
  }
  if (const auto last_act = about(monster.kind).last_act;
      last_act && blow.kind != EventKind::fell) {
    cast_as_monster(world, handle, *last_act, monster.at);
  }
}

void dismiss(World& world, Handle handle) {
  world.actor(handle).health = 0;
  world.scheduler().remove(handle);
}

}  // namespace gloam::rules

#include "game/rules/turns/clock.hpp"

#include "game/rules/character/possession.hpp"
#include "game/rules/character/upkeep.hpp"
#include "game/rules/combat/attack.hpp"
#include "game/rules/combat/death.hpp"
#include "game/rules/combat/harm.hpp"
#include "game/rules/combat/statuses.hpp"
#include "game/rules/party/shared_clocks.hpp"
#include "game/rules/senses/awareness.hpp"
#include "game/rules/senses/light.hpp"
#include "game/rules/senses/scent.hpp"
#include "game/rules/terrain/collapse.hpp"
#include "game/rules/terrain/elements.hpp"
#include "game/rules/terrain/footing.hpp"
#include "game/rules/terrain/zones.hpp"

namespace gloam::rules {
namespace {

void run_lease_down(World& world, Handle handle) {
  Actor& monster = world.actor(handle);
  if (monster.lease == 0 || --monster.lease > 0) {
    return;
  }
  world.report({.kind = monster.is_conjured ? EventKind::vanished : EventKind::turned}, handle);
  if (monster.is_conjured) {
    dismiss(world, handle);
  } else {
    monster.side = Side::dungeon;
    alert(world, handle);
  }
}

void suffer_light(World& world, Handle handle) {
  const Actor& actor = world.actor(handle);
  const int damage = world.terrain_rolls.dice(actor[Attribute::light_shy], die_sides);
  const Event event{.amount = word(damage), .kind = EventKind::hurt, .detail = byte(Peril::light)};
  world.report(event, handle);
  wound(world, handle, damage, content::DamageType::physical, event);
  if (!world.is_member(handle) && actor.is_alive()) {
    alert(world, handle);
  }
}

void pass_turn_for(World& world, Handle handle) {
  const Actor& actor = world.actor(handle);
  const int reserves = actor.stamina + actor.health;
  if (actor.has_statuses) {
    count_down_statuses(world, handle);
  }
  if (actor.is_alive()) {
    apply_ground_effects(world, handle);
  }
  // Light hurts only in the player's line of sight, or fixed lights would empty a floor unvisited.
  if (actor[Attribute::light_shy] > 0 && actor.is_alive() && is_lit(world, actor.at) &&
      world.senses().in_line.contains(actor.at)) {
    suffer_light(world, handle);
  }
  if (!actor.is_alive() || world.is_member(handle)) {
    return;
  }
  if (actor.awareness == Awareness::asleep && actor.stamina + actor.health < reserves) {
    alert(world, handle);
  }
  run_monster_upkeep(world, handle);
  run_lease_down(world, handle);
}

/// These sleepers are skipped, to save time.
bool is_untouched_sleeper(const World& world, const Actor& actor) {
  return actor.awareness == Awareness::asleep && !actor.has_statuses && !actor.has_hunted &&
         !world.senses().light.contains(actor.at);
}

/// A monster's upkeep comes once in each turn of its own time, whichever members' clocks it has
/// kept meanwhile.
void pass_turn_for_monsters(World& world, const SharedClock& clock) {
  FloorInPlay& here = world.in_play();
  for (Handle handle = world.party_size(); handle < here.floor.actors.size() && !world.is_over();
       ++handle) {
    const Actor& monster = here.floor.actors[handle];
    if (!monster.is_alive() || !clock.running[handle]) {
      continue;
    }
    int& next = here.next_upkeep[handle];
    for (int time = here.scheduler.time_of(handle); next <= time && monster.is_alive();
         time -= ticks_per_turn) {
      next += ticks_per_turn;
      if (!is_untouched_sleeper(world, monster)) {
        const Viewpoint viewpoint(world, member_in_mind(world, monster, clock.members));
        pass_turn_for(world, handle);
      }
    }
  }
}

void run_turn(World& world, const SharedClock& clock) {
  constexpr int lingering_turns = 60;
  Floor& floor = world.floor();
  const int turn = ++world.character().floor_turns;
  if (!floor.map.fires().empty() || floor.flood_turns > 0) {
    const CellSet nearest = cells_nearest_player(world);
    spread_fire(world, nearest);
    spread_flood(world, nearest);
  }
  if (turn > floor.turns_spent) {
    floor.turns_spent = turn;
    if (world.place().role == content::Role::ascent) {
      advance_collapse(world);
    }
  }
  if (world.player().is_alive()) {
    pass_turn_for(world, world.seat());
  }
  pass_turn_for_monsters(world, clock);
  if (world.is_over() || !world.player().is_alive()) {
    return;
  }
  run_player_upkeep(world);
  if (!world.player().is_alive()) {
    return;
  }
  update_demon(world);
  leave_scent(world);
  if (turn % lingering_turns == 0 && floor.zone.cells.contains(world.player().at)) {
    grow_zone(world);
  }
  roll_for_notice(world);
}

}  // namespace

void run_clock_turn(World& world, const SharedClock& clock) {
  world.scheduler().schedule(clock_handle(world.seat()), ticks_per_turn);
  run_turn(world, clock);
  ++world.character().clock_turns;
}

}  // namespace gloam::rules

#include "game/rules/actions/stairs.hpp"

#include <algorithm>

#include "game/core/paths/flood.hpp"
#include "game/rules/combat/attack.hpp"
#include "game/rules/combat/statuses.hpp"
#include "game/rules/generation/make_floor.hpp"
#include "game/rules/senses/sight.hpp"

namespace gloam::rules {
namespace {

void store_floor(World& world) {
  // Those left behind get their breath back, so that resting a floor away gains nothing.
  for (Handle handle = 0; handle < world.floor.actors.size(); ++handle) {
    Actor& actor = world.actor(handle);
    actor.stamina = actor[Attribute::stamina];
    actor.poised = false;
    world.scheduler.remove(handle);
  }
  world.player() = {};
  core::Hasher hasher;
  world.floor.hash_into(hasher);
  world.stored.resize(world.hero.deepest);
  world.stored[world.depth - 1] = {world.floor, hasher.digest()};
}

Point free_cell_near(const Floor& floor, Point wanted) {
  const CellSet free = floor.free_cells();
  CellSet near = CellSet::of(wanted);
  while ((near & free).empty()) {
    core::spread(near, floor.map.passable());
  }
  return (near & free).nth(0);
}

void grow_stronger(World& world) {
  Actor& player = world.player();
  const int health_before = player.health;
  const int most_before = player[Attribute::health];
  refresh_attributes(world, player_handle);
  const int most = player[Attribute::health];
  player.health = std::min(player.health + most - most_before + most / 4, most);
  player.stamina = player[Attribute::stamina];
  player.shield = player[Attribute::shield];
  if (world.depth > 1) {
    world.report({.amount = static_cast<std::uint16_t>(player.health - health_before),
                  .kind = EventKind::grew});
  }
}

void suffer_parting_blows(World& world) {
  for (Handle handle = 1; handle < world.floor.actors.size() && !world.is_over(); ++handle) {
    const Actor& monster = world.actor(handle);
    if (monster.is_alive() && monster.awareness == Awareness::hunting &&
        steps_between(monster.at, world.player().at) == 1) {
      attack(world, handle, player_handle, Blow::plain);
    }
  }
}

}  // namespace

void set_floor_going(World& world) {
  world.scheduler.schedule(player_handle, 0);
  for (Handle handle = 1; handle < world.floor.actors.size(); ++handle) {
    const Actor& monster = world.actor(handle);
    if (monster.is_alive() && monster.awareness != Awareness::asleep) {
      world.scheduler.schedule(handle, 2 * ticks_per_turn);
    }
  }
  if (!world.scheduler.contains(clock_handle)) {
    world.scheduler.schedule(clock_handle, ticks_per_turn - 1);
  }
  relight(world);
}

void enter_depth(World& world, int depth) {
  Actor player = world.player();
  const bool descending = depth > world.depth;
  const bool is_new = depth > world.hero.deepest;
  if (world.depth > 0) {
    store_floor(world);
  }
  const content::Place place = about(world.mode).places[depth - 1];
  world.floor = is_new ? make_floor(world.world_key, place) : world.stored[depth - 1].floor;
  world.depth = depth;
  player.at = free_cell_near(world.floor, descending ? world.floor.arrival : world.floor.goal);
  world.player() = player;
  const Event event{.amount = static_cast<std::uint16_t>(depth),
                    .kind = is_new ? EventKind::arrived : EventKind::returned,
                    .detail = static_cast<std::uint8_t>(place)};
  if (is_new) {
    world.hero.deepest = depth;
    world.commemorate(event);
    grow_stronger(world);
  } else {
    world.report(event);
  }
  set_floor_going(world);
}

Result take_stairs(World& world, Terrain stairs) {
  if (world.floor.map[world.player().at] != stairs) {
    return refused(Refusal::no_stairs);
  }
  const int depth = world.depth + (stairs == Terrain::stairs_down ? 1 : -1);
  if (depth == 0) {
    return refused(Refusal::no_way_back);
  }
  suffer_parting_blows(world);
  if (!world.is_over()) {
    enter_depth(world, depth);
  }
  return spent(ticks_per_turn);
}

}  // namespace gloam::rules

#include "game/rules/actions/actions.hpp"

#include <utility>

#include "game/rules/actions/fighting.hpp"
#include "game/rules/actions/pack.hpp"
#include "game/rules/actions/stairs.hpp"
#include "game/rules/senses/sight.hpp"

namespace gloam::rules {
namespace {

Result change_terrain(World& world, Point cell, Terrain terrain) {
  world.floor.map.set(cell, terrain);
  relight(world);
  return spent(ticks_per_turn);
}

Result light_brazier(World& world, Point cell) {
  if (lantern_radius(world) == 0) {
    return refused(Refusal::no_flame);
  }
  world.report({.kind = EventKind::lit_brazier});
  return change_terrain(world, cell, Terrain::brazier);
}

Result step(World& world, Handle handle, Point cell) {
  Actor& actor = world.actor(handle);
  if (steps_between(actor.at, cell) != 1) {
    return refused(Refusal::blocked);
  }
  if (const auto other = world.floor.actor_at(cell)) {
    if (can_push_past(world, handle, cell)) {
      std::swap(actor.at, world.actor(*other).at);
      return spent(ticks_per_turn);
    }
    return fight(world, handle, {.verb = Verb::strike, .target = cell});
  }
  const Terrain terrain = world.floor.map[cell];
  if (terrain == Terrain::shut_door && actor[Attribute::hands] > 0) {
    return change_terrain(world, cell, Terrain::open_door);
  }
  if (terrain == Terrain::cold_brazier && handle == player_handle) {
    return light_brazier(world, cell);
  }
  if (!world.floor.map.is_open(cell)) {
    return refused(Refusal::blocked);
  }
  actor.at = cell;
  if (handle == player_handle) {
    look_around(world);
    gather_underfoot(world);
  }
  return spent(ticks_per_turn);
}

Result shut_door(World& world, const Actor& actor, Point cell) {
  if (steps_between(actor.at, cell) != 1 || world.floor.map[cell] != Terrain::open_door) {
    return refused(Refusal::no_door);
  }
  if (world.floor.actor_at(cell) || world.floor.loot_at(cell)) {
    return refused(Refusal::blocked);
  }
  return change_terrain(world, cell, Terrain::shut_door);
}

Result toggle_veil(World& world) {
  world.hero.veiled = !world.hero.veiled;
  world.report({.kind = world.hero.veiled ? EventKind::veiled : EventKind::unveiled});
  update_view(world);
  return spent(ticks_per_turn / 2);
}

}  // namespace

bool can_push_past(const World& world, Handle handle, Point cell) {
  // Otherwise a sleeper in a corridor would keep a hunter hunting, and the player from resting.
  const Handle other = world.floor.actor_at(cell).value_or(player_handle);
  return handle != player_handle && other != player_handle && world.actor(handle).is_pursuing() &&
         !world.actor(other).is_pursuing();
}

Result perform(World& world, Handle handle, const Command& command) {
  if (command.verb >= Verb::veil && handle != player_handle) {
    return refused(Refusal::unable);
  }
  switch (command.verb) {
    case Verb::wait:
      return spent(ticks_per_turn);
    case Verb::step:
      return step(world, handle, command.target);
    case Verb::shut_door:
      return shut_door(world, world.actor(handle), command.target);
    case Verb::veil:
      return toggle_veil(world);
    case Verb::take:
      return take_item(world);
    case Verb::drop:
      return drop_item(world, command.slot);
    case Verb::use:
      return use_item(world, command.slot);
    case Verb::ascend:
      return take_stairs(world, Terrain::stairs_up);
    case Verb::descend:
      return take_stairs(world, Terrain::stairs_down);
    default:
      return fight(world, handle, command);
  }
}

}  // namespace gloam::rules

#include "game/rules/actions/effects.hpp"

#include <algorithm>

#include "game/core/paths/flood.hpp"
#include "game/rules/actions/pack.hpp"
#include "game/rules/combat/attack.hpp"
#include "game/rules/combat/statuses.hpp"
#include "game/rules/generation/stock.hpp"
#include "game/rules/senses/awareness.hpp"
#include "game/rules/senses/sight.hpp"

namespace gloam::rules {
namespace {

using content::Effect;

Stack* improvable_gear(World& world, Effect effect) {
  Stack* gear = worn_item(world.hero, effect == Effect::improve_weapon ? content::Category::weapon
                                                                       : content::Category::armour);
  return gear != nullptr && gear->quality < content::best_quality ? gear : nullptr;
}

void improve_gear(World& world, Effect effect) {
  if (Stack* gear = improvable_gear(world, effect)) {
    ++gear->quality;
    refresh_attributes(world, player_handle);
    world.report({.item = world.face(*gear), .amount = 1, .kind = EventKind::improved});
  }
}

void heal_player(World& world, int amount) {
  Actor& player = world.player();
  player.health = std::min(player.health + amount, player[Attribute::health]);
  for (int index = 0; index < content::count_of<Status>; ++index) {
    const auto status = static_cast<Status>(index);
    if (player.has(status) && about(status).harmful) {
      end_status(world, player_handle, status);
    }
  }
}

void teleport_player(World& world) {
  constexpr int least_steps = 16;
  const CellSet free = world.floor.free_cells();
  const CellSet distant =
      free - core::reachable(world.floor.map.passable(), world.player().at, least_steps);
  if (!free.empty()) {
    world.player().at = pick_cell(distant.empty() ? free : distant, world.magic_rolls);
    look_around(world);
    gather_underfoot(world);
  }
}

void map_floor(Floor& floor) {
  const CellSet fresh = floor.map.passable().grown() - floor.known;
  floor.known = floor.known | fresh;
  floor.known_opaque = floor.known_opaque | (fresh & floor.map.opaque());
}

void affect_monster(World& world, Handle handle, const content::Use& use) {
  const Actor& monster = world.actor(handle);
  if (use.effect == Effect::flare) {
    attack(world, player_handle, handle, {.percent = 100, .dice = use.amount, .blow = Blow::flare});
  } else if (monster[Attribute::fearless] > 0) {
    world.report({.kind = EventKind::unmoved, .subject = world.who(handle)});
  } else if (use.effect == Effect::frighten) {
    alert(world, handle);
    give_status(world, handle, Status::afraid, use.amount);
  } else {
    put_to_sleep(world, handle);
    world.report({.kind = EventKind::fell_asleep, .subject = world.who(handle)});
  }
}

}  // namespace

bool would_be_wasted(World& world, const content::Use& use) {
  return (use.effect == Effect::improve_weapon || use.effect == Effect::improve_armour) &&
         improvable_gear(world, use.effect) == nullptr;
}

void apply_effect(World& world, const content::Use& use) {
  switch (use.effect) {
    case Effect::heal:
      heal_player(world, use.amount);
      break;
    case Effect::refresh:
      world.player().stamina = world.player()[Attribute::stamina];
      break;
    case Effect::grant_status:
      give_status(world, player_handle, use.status, use.amount);
      break;
    case Effect::teleport:
      teleport_player(world);
      break;
    case Effect::map_floor:
      map_floor(world.floor);
      break;
    case Effect::flare:
    case Effect::frighten:
    case Effect::lull:
      for (const Handle handle : world.senses.in_view) {
        affect_monster(world, handle, use);
      }
      break;
    case Effect::improve_weapon:
    case Effect::improve_armour:
      improve_gear(world, use.effect);
      break;
    case Effect::none:
      break;
  }
}

}  // namespace gloam::rules

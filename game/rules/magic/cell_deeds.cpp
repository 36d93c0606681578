#include <algorithm>

#include "game/rules/combat/statuses.hpp"
#include "game/rules/magic/work.hpp"
#include "game/rules/senses/awareness.hpp"
#include "game/rules/senses/sight.hpp"
#include "game/rules/senses/sound.hpp"
#include "game/rules/terrain/elements.hpp"
#include "game/rules/terrain/footing.hpp"

namespace gloam::rules {
namespace {

using content::Deed;
using content::Effect;

void leap(World& world, const Casting& casting) {
  const Actor& caster = world.actor(casting.caster);
  const auto is_room = [&](Point cell) {
    return can_stand(world.floor().map, caster, cell) && !world.floor().actor_at(cell) &&
           are_in_line(world, caster.at, cell) && is_on_the_mainland(world.floor(), cell);
  };
  for (int step = steps_between(caster.at, casting.target); step > 0 && caster.is_alive(); --step) {
    if (const Point cell = along_line(caster.at, casting.target, step); is_room(cell)) {
      end_status(world, casting.caster, Status::held);
      move_to(world, casting.caster, cell);
      return;
    }
  }
}

void summon(World& world, const Effect& effect, const Casting& casting) {
  constexpr int lease_turns = 30;
  constexpr int power_per_level = 18;
  const Actor caster = world.actor(casting.caster);
  const int level = world.is_member(casting.caster)
                        ? std::clamp((casting.power_percent - 80) / power_per_level + 1, 1, 22)
                        : std::max(caster.level - 2, 1);
  for (int count = 0; count < effect.amount; ++count) {
    Actor monster = make_monster(effect.monster, level, casting.target);
    const auto cell = room_near(
        world, monster, world.floor().map.is_open(casting.target) ? casting.target : caster.at);
    monster.at = cell.value_or(Point{});
    monster.post = monster.at;
    monster.side = caster.side;
    monster.is_conjured = true;
    monster.has_fought = true;
    monster.lease = lease_turns;
    if (const Actor* added = cell ? world.add_monster(monster) : nullptr) {
      alert(world, world.handle_of(*added));
      world.report({.kind = EventKind::summoned}, world.handle_of(*added));
    }
  }
}

void cover(World& world, Terrain terrain, const CellSet& cells) {
  (cells & world.floor().map.ground()).for_each([&](Point cell) {
    const auto occupant = world.floor().actor_at(cell);
    if (!occupant || !about(terrain).opaque) {
      world.change_terrain(cell, terrain);
    }
    if (occupant && terrain == Terrain::web) {
      move_to(world, *occupant, cell);
    }
  });
}

void dig_through(World& world, const CellSet& cells) {
  if (world.place().role != content::Role::town) {
    (cells & CellSet::interior()).for_each([&](Point cell) {
      if (about(world.floor().map[cell]).diggable) {
        dig_out(world, cell);
      }
    });
  }
}

void illumine(World& world, const Casting& casting, const CellSet& cells) {
  cells.for_each([&](Point cell) {
    if (world.floor().map[cell] == Terrain::cold_brazier && world.is_member(casting.caster)) {
      light_brazier(world, cell);
    }
  });
  if (world.is_member(casting.caster)) {
    remember(world, cells, true);
    end_status(world, world.seat(), Status::doused);
  }
}

void darken(World& world, const CellSet& cells) {
  put_out_flames(world, cells);
  (cells & world.floor().map.fixtures() & world.floor().map.ground()).for_each([&](Point glowcaps) {
    world.change_terrain(glowcaps, Terrain::moss);
  });
}

}  // namespace

void work_on_cells(World& world, const Effect& effect, const Casting& casting,
                   const CellSet& cells) {
  const CellSet beside_caster =
      cells.size() == 1 ? cells : cells - CellSet::of(world.actor(casting.caster).at);
  switch (effect.deed) {
    case Deed::leap:
      return leap(world, casting);
    case Deed::summon:
      return summon(world, effect, casting);
    case Deed::cover:
      return cover(world, effect.terrain, beside_caster);
    case Deed::dig:
      return dig_through(world, cells);
    case Deed::soak:
      return soak(world, beside_caster);
    case Deed::illumine:
      return illumine(world, casting, cells);
    case Deed::darken:
      return darken(world, beside_caster);
    default:
      return make_noise(world, casting.target, effect.amount);
  }
}

}  // namespace gloam::rules

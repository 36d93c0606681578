#include "game/rules/senses/sight.hpp"

#include <algorithm>
#include <utility>

#include "game/content/magic/working.hpp"
#include "game/core/sight/shadowcast.hpp"
#include "game/rules/senses/light.hpp"

namespace gloam::rules {
namespace {

/// How far the player makes out bare terrain with no light.
int dusk_radius(const World& world) {
  const Actor& player = world.player();
  if (player.has(Status::blinded)) {
    return 1;
  }
  if (world.place().thick_dark) {
    return player[Attribute::dark_sight] > 0 ? player.sight_radius() / 2 : 1;
  }
  return player.sight_radius();
}

/// Also returns the cells where creatures and items show, which are those lit or close by.
CellSet see_terrain(World& world) {
  Senses& senses = world.senses();
  const Floor& floor = world.floor();
  const Actor& player = world.player();
  const bool has_dark_sight = player[Attribute::dark_sight] > 0;
  const int radius = dusk_radius(world);
  const bool is_blind = player.has(Status::blinded);
  const CellSet dusk = CellSet::disc(player.at, radius);
  CellSet plain_to_see = has_dark_sight ? dusk : CellSet::disc(player.at, std::max(radius / 2, 1));
  const auto lit_row = [&](int y) {
    return senses.light.row(y) & senses.in_line.row(y) &
           (is_blind ? dusk.row(y) : ~CellSet::Row{0});
  };
  // This goes row by row, because it runs twice a turn and whole sets would be copied many times.
  CellSet::Row above = 0;
  CellSet::Row here = 0;
  CellSet::Row unremembered = 0;
  for (int y = 0; y < core::grid_height; ++y) {
    const CellSet::Row below =
        y + 1 < core::grid_height ? lit_row(y + 1) & senses.fixed_light.row(y + 1) : 0;
    // A wall shows only if the lit floor on this side of it does.
    const CellSet::Row walls = core::widened(above | here | below) & floor.map.opaque().row(y);
    senses.visible.row(y) = lit_row(y) | ((dusk.row(y) | walls) & senses.in_line.row(y));
    plain_to_see.row(y) = lit_row(y) | (plain_to_see.row(y) & senses.in_line.row(y));
    unremembered |= senses.visible.row(y) & ~floor.current.row(y);
    above = std::exchange(here, below);
  }
  if (unremembered != 0) {
    remember(world,
             has_dark_sight ? senses.visible
                            : senses.light & senses.in_line & (is_blind ? dusk : senses.in_line),
             true);
    remember(world, senses.visible, false);
  }
  return plain_to_see;
}

void see_loot(World& world, const CellSet& plain_to_see) {
  for (Loot& loot : world.floor().loot) {
    if (loot.state == LootState::unseen && plain_to_see.contains(loot.at)) {
      loot.state = LootState::seen;
      world.hero().items_seen[content::index(loot.stack.kind)] = true;
    }
  }
}

bool shows(const World& world, const Actor& monster, const CellSet& plain_to_see) {
  const int steps = steps_between(monster.at, world.player().at);
  if (monster.side == Side::player) {
    return true;
  }
  if (monster.is_concealed()) {
    return steps <= 1;
  }
  // Whoever attacks gives themselves away, so that nobody is killed by what they cannot see.
  return plain_to_see.contains(monster.at) ||
         (monster.has_fought && monster.awareness == Awareness::hunting &&
          steps <= content::monster_range);
}

void see_monsters(World& world, const CellSet& plain_to_see) {
  Senses& senses = world.senses();
  senses.in_view.clear();
  auto& actors = world.floor().actors;
  for (Handle handle = world.party_size(); handle < actors.size(); ++handle) {
    Actor& monster = actors[handle];
    if (senses.in_line.contains(monster.at) && monster.is_alive() &&
        shows(world, monster, plain_to_see)) {
      senses.in_view.push_back(handle);
      if (!senses.visible.contains(monster.at)) {
        senses.visible.insert(monster.at);
        remember(world, CellSet::of(monster.at), false);
      }
      world.meet(monster);
      constexpr int near_steps = 3;
      world.actor(handle).was_neared |= steps_between(monster.at, world.player().at) <= near_steps;
    }
  }
}

}  // namespace

void remember(World& world, const CellSet& cells, bool with_traps) {
  Floor& floor = world.floor();
  (cells - floor.current).for_each([&](Point cell) {
    const Terrain terrain = floor.map[cell];
    floor.known.insert(cell);
    if (is_trap(terrain) && !with_traps) {
      floor.remembered.set(cell, Terrain::floor);
      return;
    }
    if (is_trap(terrain)) {
      world.report({.kind = EventKind::found_trap, .detail = byte(terrain)});
    }
    floor.remembered.set(cell, terrain);
    floor.current.insert(cell);
  });
}

void update_senses(World& world) {
  Senses& senses = world.senses();
  if (senses.line_is_stale) {
    senses.in_line =
        core::line_of_sight(world.floor().map.opaque(), world.player().at, core::grid_width);
    senses.line_is_stale = false;
  }
  update_light(world);
  const CellSet plain_to_see = see_terrain(world);
  see_loot(world, plain_to_see);
  see_monsters(world, plain_to_see);
}

bool are_in_line(const World& world, Point one, Point other) {
  const Point player = world.player().at;
  const int steps = steps_between(one, other);
  if (steps <= 1) {
    return true;
  }
  if ((one == player || other == player) && !world.senses().line_is_stale) {
    return world.senses().in_line.contains(one == player ? other : one);
  }
  return core::line_of_sight(world.floor().map.opaque(), one, steps).contains(other);
}

bool has_clear_line(const World& world, Point from, Point to, int range) {
  const int steps = steps_between(from, to);
  if (steps > range || !are_in_line(world, from, to)) {
    return false;
  }
  for (int step = 1; step < steps; ++step) {
    // A member can reach past a companion.
    const auto between = world.floor().actor_at(along_line(from, to, step));
    if (between && !(world.is_member(*between) && from == world.player().at)) {
      return false;
    }
  }
  return true;
}

}  // namespace gloam::rules

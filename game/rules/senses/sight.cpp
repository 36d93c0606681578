#include "game/rules/senses/sight.hpp"

#include <algorithm>

#include "game/core/sight/shadowcast.hpp"
#include "game/rules/combat/attack.hpp"

namespace gloam::rules {
namespace {

Brightness falloff(Point source, int radius, Point cell) {
  if (radius == 0 || !core::within_disc(source, radius, cell)) {
    return Brightness::dark;
  }
  if (core::within_disc(source, radius * 2 / 5, cell)) {
    return Brightness::bright;
  }
  return core::within_disc(source, radius - 1, cell) ? Brightness::plain : Brightness::dim;
}

void see_loot(Floor& floor, const CellSet& visible) {
  for (Loot& loot : floor.loot) {
    if (loot.state == LootState::unseen && visible.contains(loot.at)) {
      loot.state = LootState::seen;
    }
  }
}

void see_terrain(World& world) {
  Senses& senses = world.senses;
  Floor& floor = world.floor;
  senses.lantern_radius = lantern_radius(world);
  const CellSet near =
      CellSet::disc(world.player().at, std::max(senses.lantern_radius, dark_sight_radius));
  const CellSet lit = senses.fixed_light & senses.in_line;
  const CellSet beside_lit = lit.grown();
  // Row by row, because this runs on every step and whole sets would be copied a dozen times.
  for (int y = 0; y < core::grid_height; ++y) {
    const CellSet::Row opaque = floor.map.opaque().row(y);
    // A wall shows only if the lit floor on this side of it does.
    const CellSet::Row seen =
        senses.in_line.row(y) & (near.row(y) | lit.row(y) | (beside_lit.row(y) & opaque));
    senses.visible_terrain.row(y) = seen;
    floor.known.row(y) |= seen;
    floor.known_opaque.row(y) = (floor.known_opaque.row(y) & ~seen) | (opaque & seen);
  }
  see_loot(floor, senses.visible_terrain);
}

bool shows_in_the_dark(const World& world, const Actor& monster) {
  return monster[Attribute::light] > 0 ||
         (monster.has_fought && monster.awareness == Awareness::hunting &&
          steps_between(monster.at, world.player().at) <= shot_range);
}

void see_monsters(World& world) {
  Senses& senses = world.senses;
  senses.visible = senses.visible_terrain;
  senses.in_view.clear();
  for (Handle handle = 1; handle < world.floor.actors.size(); ++handle) {
    Actor& monster = world.actor(handle);
    if (!senses.in_line.contains(monster.at) || !monster.is_alive() ||
        !(senses.visible.contains(monster.at) || shows_in_the_dark(world, monster))) {
      continue;
    }
    senses.in_view.push_back(handle);
    senses.visible.insert(monster.at);
    world.floor.known.insert(monster.at);
    world.floor.known_opaque.erase(monster.at);
    world.meet(monster);
  }
}

}  // namespace

int lantern_radius(const World& world) {
  return world.hero.veiled ? 0 : std::max(world.player()[Attribute::light], 0);
}

bool is_lit(const World& world, Point cell) {
  return world.senses.fixed_light.contains(cell) ||
         falloff(world.player().at, lantern_radius(world), cell) != Brightness::dark;
}

Brightness brightness_at(const World& world, Point cell) {
  const Map& map = world.floor.map;
  Brightness best = falloff(world.player().at, lantern_radius(world), cell);
  const bool is_wall = map.opaque().contains(cell);
  if (is_wall ? !(CellSet::disc(cell, 1) & world.senses.fixed_light & world.senses.visible).empty()
              : world.senses.fixed_light.contains(cell)) {
    best = std::max(best, Brightness::dim);
    map.fixtures().for_each([&](Point fixture) {
      best = std::max(best, falloff(fixture, about(map[fixture]).light_radius, cell));
    });
  }
  return best;
}

void relight(World& world) {
  const Map& map = world.floor.map;
  CellSet lit;
  map.fixtures().for_each([&](Point fixture) {
    const int radius = about(map[fixture]).light_radius;
    lit =
        lit | (core::line_of_sight(map.opaque(), fixture, radius) & CellSet::disc(fixture, radius));
  });
  world.senses.fixed_light = lit - map.opaque();
  look_around(world);
}

void look_around(World& world) {
  world.senses.in_line =
      core::line_of_sight(world.floor.map.opaque(), world.player().at, sight_range);
  see_terrain(world);
  see_monsters(world);
}

void update_view(World& world) {
  if (world.senses.lantern_radius != lantern_radius(world)) {
    see_terrain(world);
  }
  see_monsters(world);
}

}  // namespace gloam::rules

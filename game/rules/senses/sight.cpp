#include "game/rules/senses/sight.hpp"

#include <algorithm>

#include "game/core/sight/shadowcast.hpp"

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

void find_visible_cells(World& world) {
  const Senses& senses = world.senses;
  const CellSet& opaque = world.floor.map.opaque();
  const CellSet near =
      CellSet::disc(world.player().at, std::max(lantern_radius(world), dark_sight_radius));
  const CellSet lit = senses.fixed_light & senses.in_line;
  // A wall shows only if the lit floor on this side of it does.
  world.senses.visible = senses.in_line & (near | lit | (lit.grown() & opaque));
}

void find_monsters_in_view(World& world) {
  Senses& senses = world.senses;
  senses.in_view.clear();
  for (Handle handle = 1; handle < world.floor.actors.size(); ++handle) {
    Actor& monster = world.actor(handle);
    if (!monster.is_alive() || !senses.in_line.contains(monster.at)) {
      continue;
    }
    if (monster[Attribute::light] > 0) {
      senses.visible.insert(monster.at);
    }
    if (senses.visible.contains(monster.at)) {
      senses.in_view.push_back(handle);
      if (!monster.was_met) {
        monster.was_met = true;
        ++world.hero.monsters_met;
        world.report({.kind = EventKind::met, .subject = who_is(monster.kind)});
      }
    }
  }
}

void remember_view(World& world) {
  Floor& floor = world.floor;
  const CellSet& visible = world.senses.visible;
  floor.known = floor.known | visible;
  floor.known_opaque = (floor.known_opaque - visible) | (floor.map.opaque() & visible);
  for (Loot& loot : floor.loot) {
    if (loot.state == LootState::unseen && visible.contains(loot.at)) {
      loot.state = LootState::seen;
    }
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
  update_view(world);
}

void update_view(World& world) {
  find_visible_cells(world);
  find_monsters_in_view(world);
  remember_view(world);
}

}  // namespace gloam::rules

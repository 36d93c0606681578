#include "game/rules/terrain/zones.hpp"

#include <algorithm>

#include "game/core/paths/flood.hpp"
#include "game/rules/actions/stairs.hpp"
#include "game/rules/character/merit.hpp"

namespace gloam::rules {

int zone_power(const World& world, content::School school) {
  constexpr int sway_percent = 50;
  const Zone& zone = world.floor().zone;
  if (!zone.cells.contains(world.player().at)) {
    return 0;
  }
  const content::PlaceKind& place = about(zone.of);
  return place.favours == school ? sway_percent : place.damps == school ? -sway_percent : 0;
}

void grow_zone(World& world) {
  constexpr int most_cells = 420;
  Zone& zone = world.floor().zone;
  const CellSet before = zone.cells;
  if (before.size() >= most_cells || !core::spread(zone.cells, world.floor().map.passable())) {
    return;
  }
  (zone.cells - before).for_each([&](Point cell) {
    if (world.floor().map[cell] == Terrain::floor && world.terrain_rolls.percent(50)) {
      world.change_terrain(cell, about(zone.of).creep);
    }
  });
}

void shrink_zone(World& world) {
  constexpr int points_for_closing = 2;
  Floor& floor = world.floor();
  Zone& zone = floor.zone;
  if (zone.cells.empty()) {
    return;
  }
  const bool is_held = std::ranges::any_of(
      floor.actors, [](const Actor& monster) { return monster.is_of_zone && monster.is_alive(); });
  const CellSet edge = (floor.map.passable() - zone.cells).grown() - CellSet::disc(zone.heart, 1);
  const CellSet lost = is_held ? zone.cells & edge : zone.cells;
  zone.cells -= lost;
  lost.for_each([&](Point cell) {
    if (floor.map[cell] == about(zone.of).creep && floor.map.ground().contains(cell)) {
      world.change_terrain(cell, Terrain::floor);
    }
  });
  if (!is_held) {
    world.report_to_timeline({.kind = EventKind::zone_closed, .detail = byte(zone.of)});
    close_portal(world, zone.heart);
    earn_points(world, points_for_closing, Merit::zone);
  }
}

}  // namespace gloam::rules

#include "game/rules/generation/make_floor.hpp"

#include <string>

#include "game/core/paths/flood.hpp"
#include "game/rules/generation/layouts.hpp"
#include "game/rules/generation/stock.hpp"

namespace gloam::rules {
namespace {

/// Cells with open floor all round. Blocking one cannot cut the floor in two.
CellSet clearings(const Map& map) { return ~(~(map.passable() - map.opaque())).grown(); }

void place_stairs(Floor& floor, core::Stream& rolls) {
  const CellSet& passable = floor.map.passable();
  const CellSet spots = clearings(floor.map);
  const auto spot_far_from = [&](Point start) {
    CellSet near = core::farthest(passable, start);
    while ((near & spots).empty()) {
      core::spread(near, passable);
    }
    return pick_cell(near & spots, rolls);
  };
  floor.arrival = spot_far_from(pick_cell(spots, rolls));
  floor.goal = spot_far_from(floor.arrival);
  floor.map.set(floor.arrival, Terrain::stairs_up);
  if (!about(floor.place).keeper) {
    floor.map.set(floor.goal, Terrain::stairs_down);
  }
}

/// Now and then a layout curls up so that the goal is next door to the arrival.
bool is_too_short(const Floor& floor) {
  constexpr int least_walk = 16;
  return steps_between(floor.arrival, floor.goal) <= calm_radius ||
         core::reachable(floor.map.passable(), floor.arrival, least_walk).contains(floor.goal);
}

void place_fixtures(Floor& floor, core::Stream& rolls) {
  constexpr int spacing = 7;
  const content::PlaceKind& place = about(floor.place);
  CellSet spots = clearings(floor.map) - CellSet::disc(floor.arrival, 1);
  spots.erase(floor.goal);
  for (int placed = 0; placed < place.fixtures && !spots.empty(); ++placed) {
    // The first one marks the goal from afar, where there is room for it.
    const CellSet by_goal = spots & CellSet::disc(floor.goal, 3);
    const Point at = pick_cell(placed == 0 && !by_goal.empty() ? by_goal : spots, rolls);
    floor.map.set(at, place.fixture);
    spots = spots - CellSet::disc(at, spacing);
  }
}

}  // namespace

Floor make_floor(const core::Secret& world_key, content::Place place) {
  const content::PlaceKind& kind = about(place);
  const auto stream = [&](const char* purpose) {
    return core::Stream(world_key, purpose + std::string(kind.name));
  };
  core::Stream layout = stream("layout of ");
  Floor floor{.place = place};
  do {
    floor.map = kind.generator == content::Generator::caves ? dig_caves(layout, kind.extent * 10)
                                                            : grow_room_tree(layout, kind.extent);
    place_stairs(floor, layout);
  } while (is_too_short(floor));
  place_fixtures(floor, layout);
  core::Stream monsters = stream("monsters of ");
  stock_monsters(floor, monsters);
  core::Stream loot = stream("loot of ");
  stock_loot(floor, loot);
  return floor;
}

}  // namespace gloam::rules

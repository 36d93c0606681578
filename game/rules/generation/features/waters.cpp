#include <algorithm>

#include "game/rules/generation/features/features.hpp"
#include "game/rules/generation/passages.hpp"

namespace gloam::rules::generation {
namespace {

/// Where a lake or river may lie.
CellSet basin(const Works& works) {
  return (works.site() & CellSet::interior()) - works.kept.grown();
}

void add_spring(Works& works, Point cell) {
  works.floor.map.set(cell, Terrain::spring);
  // The spring is kept off all routes, because deep water may cut it off and it is not worth a
  // ford.
  works.reserved.insert(cell);
}

void pour_lake(Works& works, const content::Dressing& lake, Point source, core::Stream& rolls) {
  Map& map = works.floor.map;
  const CellSet within = basin(works);
  const int size = rolls.between(lake.size * 2 / 3, lake.size * 4 / 3) * works.order.scale() / 100;
  const bool erodes = lake.terrain != Terrain::shallow_water;
  const CellSet pool =
      smoothed(grow_blob(source, erodes ? within : within & map.ground(), size, rolls)) & within;
  if (lake.terrain == Terrain::shallow_water) {
    map.fill(pool & map.ground(), lake.terrain);
    map.set(source, Terrain::spring);
  } else if (lake.terrain == Terrain::deep_water) {
    map.fill((spread_straight(pool) & within & map.ground()) | (pool - map.hazards()),
             Terrain::shallow_water);
    map.fill(pool - spread_straight(~pool), lake.terrain);
    add_spring(works, source);
  } else {
    map.fill(pool, lake.terrain);
  }
}

/// Flows towards the middle of the floor and on past it. Water runs shallow in its lower half.
void pour_river(Works& works, const content::Dressing& river, Point source, core::Stream& rolls) {
  const CellSet within = basin(works);
  const Point inward = works.bounds.centre() - source;
  const bool sideways = rolls.percent(40);
  const Point flow = sideways ? Point{inward.x < 0 ? -1 : 1, 0} : Point{0, inward.y < 0 ? -1 : 1};
  const int length = river.size * works.order.scale() / 100;
  const bool is_water = river.terrain == Terrain::deep_water;
  CellSet bed;
  CellSet channel;
  int drift = 0;
  Point at = source;
  for (int step = 0; step < length && core::inside_border(at); ++step) {
    const bool is_upper = step < length / 2;
    bed |= Box::around(at, is_water && is_upper ? Point{4, 3} : Point{sideways ? 2 : 3, 2}).cells();
    channel |= is_upper ? Box::around(at, {2, 1}).cells() : CellSet{};
    drift = rolls.percent(40) ? rolls.between(-1, 1) : drift;
    at = at + flow + across(flow) * (sideways && step % 2 == 0 ? 0 : drift);
  }
  Map& map = works.floor.map;
  map.fill((bed & within) - map.hazards(), is_water ? Terrain::shallow_water : river.terrain);
  if (is_water) {
    map.fill(channel & within, river.terrain);
    add_spring(works, source);
  }
}

}  // namespace

void pour_waters(Works& works, const content::Recipe& recipe, core::Stream& rolls) {
  CellSet taken;
  for (const content::Dressing& dressing : recipe.dressings) {
    if (dressing.pattern > content::Pattern::river || !works.order.admits(dressing.terrain)) {
      continue;
    }
    for (int each = 0; each < dressing.count; ++each) {
      const CellSet sources = (works.clearings() & basin(works)) - taken;
      if (!sources.empty()) {
        const Point source = pick_cell(sources, rolls);
        (dressing.pattern == content::Pattern::lake ? pour_lake : pour_river)(works, dressing,
                                                                              source, rolls);
        taken |= CellSet::disc(source, 10);
      }
    }
  }
  constexpr int crossings = 3;
  constexpr int widest_crossing = 5;
  join_up(works);
  const Map& map = works.floor.map;
  add_short_cuts(works, map.gaps() | (map.water() & map.hazards()), crossings, widest_crossing,
                 rolls);
}

void build_dams(Works& works, const content::Recipe& recipe, core::Stream& rolls) {
  constexpr int pocket_size = 8;
  Map& map = works.floor.map;
  for (int dams = (recipe.dams + rolls.below(100)) / 100; dams > 0; --dams) {
    const CellSet solid = (works.rock() | map.cells_of(Terrain::tree)) - works.reserved;
    const CellSet deep_rock = inner(solid | ~CellSet::interior()) & solid;
    const CellSet face = spread_straight(inner(works.walkable()).grown()) & solid;
    const CellSet seeds = spread_straight(face) & deep_rock;
    if (seeds.empty()) {
      return;
    }
    const Point seed = pick_cell(seeds, rolls);
    const CellSet pocket = grow_blob(seed, deep_rock, pocket_size, rolls);
    const CellSet casing = pocket.grown() & CellSet::interior();
    map.fill(casing, Terrain::wall);
    map.fill(pocket, Terrain::pent_water);
    map.fill(spread_straight(pocket) & face & CellSet::disc(seed, 1), Terrain::weeping_wall);
    works.reserved |= casing;
  }
}

void ensure_water(Works& works, core::Stream& rolls) {
  const CellSet spots = preferring(works.clearings(), works.bare());
  if (!(works.floor.map.water() & works.walkable()).empty() || spots.empty()) {
    return;
  }
  const Point source = pick_cell(spots, rolls);
  const int size = works.order.place.hot ? 1 : 5;
  works.floor.map.fill(grow_blob(source, works.bare(), size, rolls), Terrain::shallow_water);
  works.put(source, Terrain::spring);
}

}  // namespace gloam::rules::generation

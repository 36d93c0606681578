#include <algorithm>

#include "game/rules/generation/features/features.hpp"
#include "game/rules/generation/passages.hpp"

namespace gloam::rules::generation {
namespace {

/// Where a lake or river may lie.
CellSet basin(const FloorDraft& draft) {
  return (draft.site() & CellSet::interior()) - draft.kept.grown();
}

void add_spring(FloorDraft& draft, Point cell) {
  draft.floor.map.set(cell, Terrain::spring);
  // The spring is kept off all routes, because deep water may cut it off and it is not worth a
  // ford.
  draft.reserved.insert(cell);
}

void pour_lake(FloorDraft& draft, const content::Dressing& lake, Point source,
               core::Stream& rolls) {
  Map& map = draft.floor.map;
  const CellSet within = basin(draft);
  const int size = rolls.between(lake.size * 2 / 3, lake.size * 4 / 3) * draft.order.scale() / 100;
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
    add_spring(draft, source);
  } else {
    map.fill(pool, lake.terrain);
  }
}

/// Flows towards the middle of the floor and on past it. Water runs shallow in its lower half.
void pour_river(FloorDraft& draft, const content::Dressing& river, Point source,
                core::Stream& rolls) {
  const CellSet within = basin(draft);
  const Point inward = draft.bounds.centre() - source;
  const bool sideways = rolls.percent(40);
  const Point flow = sideways ? Point{inward.x < 0 ? -1 : 1, 0} : Point{0, inward.y < 0 ? -1 : 1};
  const int length = river.size * draft.order.scale() / 100;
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
  Map& map = draft.floor.map;
  map.fill((bed & within) - map.hazards(), is_water ? Terrain::shallow_water : river.terrain);
  if (is_water) {
    map.fill(channel & within, river.terrain);
    add_spring(draft, source);
  }
}

}  // namespace

void pour_waters(FloorDraft& draft, const content::Recipe& recipe, core::Stream& rolls) {
  CellSet taken;
  for (const content::Dressing& dressing : recipe.dressings) {
    if (dressing.pattern > content::Pattern::river || !draft.order.admits(dressing.terrain)) {
      continue;
    }
    for (int each = 0; each < dressing.count; ++each) {
      const CellSet sources = (draft.clearings() & basin(draft)) - taken;
      if (!sources.empty()) {
        const Point source = pick_cell(sources, rolls);
        (dressing.pattern == content::Pattern::lake ? pour_lake : pour_river)(draft, dressing,
                                                                              source, rolls);
        taken |= CellSet::disc(source, 10);
      }
    }
  }
  constexpr int crossings = 3;
  constexpr int widest_crossing = 5;
  join_up(draft);
  const Map& map = draft.floor.map;
  add_short_cuts(draft, map.gaps() | (map.water() & map.hazards()), crossings, widest_crossing,
                 rolls);
}

void build_dams(FloorDraft& draft, const content::Recipe& recipe, core::Stream& rolls) {
  constexpr int pocket_size = 8;
  Map& map = draft.floor.map;
  for (int dams = (recipe.dams + rolls.below(100)) / 100; dams > 0; --dams) {
    const CellSet solid = (draft.rock() | map.cells_of(Terrain::tree)) - draft.reserved;
    const CellSet deep_rock = inner(solid | ~CellSet::interior()) & solid;
    const CellSet face = spread_straight(inner(draft.walkable()).grown()) & solid;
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
    draft.reserved |= casing;
  }
}

void ensure_water(FloorDraft& draft, core::Stream& rolls) {
  const CellSet spots = preferring(draft.clearings(), draft.bare());
  if (!(draft.floor.map.water() & draft.walkable()).empty() || spots.empty()) {
    return;
  }
  const Point source = pick_cell(spots, rolls);
  const int size = draft.order.place.hot ? 1 : 5;
  draft.floor.map.fill(grow_blob(source, draft.bare(), size, rolls), Terrain::shallow_water);
  draft.put(source, Terrain::spring);
}

}  // namespace gloam::rules::generation

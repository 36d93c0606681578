#include "game/core/paths/flood.hpp"
#include "game/rules/generation/features/features.hpp"

namespace gloam::rules::generation {
namespace {

struct FarSpots {
  CellSet cells;
  int steps = 0;
};

/// Returns the spots that take the most steps to reach, up to a limit.
FarSpots farthest_spots(const CellSet& walkable, const CellSet& spots, Point from, int most_steps) {
  FarSpots best{.cells = CellSet::of(from)};
  CellSet reached = best.cells;
  CellSet left = spots - reached;
  for (int steps = 1; steps <= most_steps && core::spread(reached, walkable); ++steps) {
    if (!(reached & left).empty()) {
      best = {reached & left, steps};
      left -= reached;
    }
  }
  return best;
}

int least_walk(const FloorSpec& order) {
  if (order.is_ascent()) {
    return 62;
  }
  return order.is_delve() ? 18 : 25 * order.scale() / 100;
}

}  // namespace

bool place_exits(FloorDraft& draft, core::Stream& rolls) {
  constexpr int longest_walk = 86;
  const CellSet walkable = draft.walkable();
  const CellSet dry = walkable - draft.floor.map.water() - draft.floor.map.shut_doors();
  const CellSet spots =
      inner(dry) & inner(~draft.kept) & draft.bare() & inner(draft.floor.map.ground());
  CellSet guarded;
  for (const MonsterRequest& request : draft.monsters) {
    guarded.set(request.at, draft.floor.vaults.contains(request.at));
  }
  const CellSet calm = spots - grown_by(guarded, calm_steps);
  if (calm.empty()) {
    return false;
  }
  const Point anywhere = pick_cell(calm, rolls);
  const Point arrival =
      pick_cell(farthest_spots(walkable, calm, anywhere, longest_walk).cells, rolls);
  const CellSet near = Box{arrival, arrival}.inflated(calm_steps + 2).cells();
  const FarSpots goals = farthest_spots(walkable, spots - near, arrival, longest_walk);
  if (goals.steps < least_walk(draft.order)) {
    return false;
  }
  mark_exits(draft, arrival, pick_cell(goals.cells, rolls));
  return true;
}

void mark_exits(FloorDraft& draft, Point arrival, Point goal) {
  const FloorSpec& order = draft.order;
  Floor& floor = draft.floor;
  floor.arrival = arrival;
  draft.goal = goal;
  draft.put(arrival, Terrain::floor);
  draft.put(goal, Terrain::floor);
  if (order.is_delve() || (order.id.stage > 0 && !order.is_ascent())) {
    draft.put(arrival, order.is_delve() ? Terrain::portal : Terrain::stairs_up);
    floor.exits.push_back({.at = arrival, .way = Way::back});
  }
  const auto next = floors_after(order.mode, order.id);
  for (int each = 0; each < next.size(); ++each) {
    const Point at = goal + Point{next.size() == 1 ? 0 : 2 * each - 1, 0};
    draft.put(at, order.is_ascent() ? Terrain::stairs_up : Terrain::stairs_down);
    floor.exits.push_back({.at = at, .to = next[each], .way = Way::onward});
  }
  draft.kept |= CellSet::disc(arrival, 1) | CellSet::disc(goal, 1);
}

}  // namespace gloam::rules::generation

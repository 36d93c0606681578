#include "game/rules/generation/passages.hpp"

#include "game/core/paths/flood.hpp"

namespace gloam::rules::generation {
namespace {

void open_way(Map& map, Point cell) {
  if (map.gaps().contains(cell)) {
    map.set(cell, Terrain::bridge);
  } else if (map.water().contains(cell)) {
    map.set(cell, Terrain::shallow_water);
  } else if (!map.passable().contains(cell) || map.hazards().contains(cell)) {
    map.set(cell, Terrain::floor);
  }
}

/// A shortest way with few bends and no diagonals, from a cell of `to` back to just outside `from`.
std::vector<Point> find_tunnel(const CellSet& from, const CellSet& to, const CellSet& through) {
  std::vector<CellSet> reached{from};
  while ((reached.back() & to).empty()) {
    const CellSet next = spread_straight(reached.back()) & through;
    if (next == reached.back()) {
      return {};
    }
    reached.push_back(next);
  }
  const CellSet ends = reached.back() & to;
  std::vector<Point> way{ends.nth(ends.size() / 2)};
  int heading = 0;
  for (reached.pop_back(); reached.size() > 1; reached.pop_back()) {
    while (!reached.back().contains(way.back() + core::directions[heading])) {
      heading = (heading + 1) % core::straight_directions;
    }
    way.push_back(way.back() + core::directions[heading]);
  }
  return way;
}

/// Returns how many cells of the barrier lie between `start` and the next walkable cell. 0 if the
/// cut would be too long, or would scrape along the side of something walkable.
int cut_length(const CellSet& walkable, const CellSet& barrier, Point start, Point direction,
               int longest) {
  const Point side = across(direction);
  for (int length = 0; length <= longest; ++length) {
    const Point cell = start + direction * (length + 1);
    if (walkable.contains(cell)) {
      return length;
    }
    if (!barrier.contains(cell) || walkable.contains(cell + side) ||
        walkable.contains(cell - side)) {
      break;
    }
  }
  return 0;
}

bool is_doorway(const Map& map, Point cell) {
  const auto is_wall = [&](Point at) {
    return !map.passable().contains(at) && !map.gaps().contains(at);
  };
  const auto runs = [&](Point way) {
    return map.passable().contains(cell + way) && map.passable().contains(cell - way) &&
           is_wall(cell + across(way)) && is_wall(cell - across(way));
  };
  return runs({1, 0}) || runs({0, 1});
}

}  // namespace

void join_up(FloorDraft& draft) {
  constexpr int smallest_kept = 6;
  Map& map = draft.floor.map;
  const CellSet through = CellSet::interior() - draft.reserved;
  CellSet walkable = draft.walkable();
  if (walkable.empty()) {
    return;
  }
  CellSet joined = CellSet::of(preferring(inner(walkable), walkable).nth(0));
  for (;; walkable = draft.walkable()) {
    while (core::spread(joined, walkable)) {
    }
    const std::vector<Point> way = find_tunnel(joined, walkable - joined, through);
    if (way.empty()) {
      return;
    }
    const CellSet pocket = core::reachable(walkable, way.front(), smallest_kept);
    if (pocket.size() < smallest_kept && (pocket & draft.kept).empty()) {
      map.fill(pocket, draft.order.obstacle());
      continue;
    }
    for (const Point cell : way) {
      open_way(map, cell);
    }
  }
}

void add_short_cuts(FloorDraft& draft, const CellSet& barrier, int count, int longest,
                    core::Stream& rolls) {
  constexpr int least_saving = 13;
  CellSet walkable = draft.walkable();
  const CellSet cuttable = (barrier & CellSet::interior()) - draft.reserved;
  CellSet starts = walkable & spread_straight(cuttable);
  for (int tries = 20 * count; tries > 0 && count > 0 && !starts.empty(); --tries) {
    const Point start = pick_cell(starts, rolls);
    starts.erase(start);
    for (int heading = 0; heading < core::straight_directions; ++heading) {
      const Point direction = core::directions[heading];
      const int length = cut_length(walkable, cuttable, start, direction, longest);
      if (length == 0 || core::reachable(walkable, start, length + least_saving)
                             .contains(start + direction * (length + 1))) {
        continue;
      }
      for (int step = 1; step <= length; ++step) {
        open_way(draft.floor.map, start + direction * step);
      }
      walkable = draft.walkable();
      --count;
      break;
    }
  }
}

bool can_block(const FloorDraft& draft, const CellSet& blocked) {
  constexpr int longest_way_round = 36;
  const CellSet left = draft.walkable() - blocked;
  const CellSet rim = blocked.grown() & left;
  if (rim.empty()) {
    return false;
  }
  CellSet reached = CellSet::of(rim.nth(0));
  for (int step = 0; step < longest_way_round; ++step) {
    reached = spread_straight(reached) & left;
    if ((rim - reached).empty()) {
      return true;
    }
  }
  return false;
}

void hang_doors(FloorDraft& draft, int percent, core::Stream& rolls) {
  constexpr int ajar_percent = 15;
  Map& map = draft.floor.map;
  CellSet outlines;
  for (const Box& room : draft.rooms) {
    outlines |= room.inflated(1).cells() - room.cells();
  }
  CellSet crowded = grown_by(map.shut_doors(), 2);
  (outlines & draft.bare()).for_each([&](Point cell) {
    if (!crowded.contains(cell) && is_doorway(map, cell) && rolls.percent(percent)) {
      map.set(cell, rolls.percent(ajar_percent) ? Terrain::open_door : Terrain::shut_door);
      crowded |= CellSet::disc(cell, 2);
    }
  });
}

void tidy_up(FloorDraft& draft) {
  Map& map = draft.floor.map;
  const CellSet lost = map.passable() - core::reachable(map.passable(), draft.floor.arrival);
  map.fill(lost - draft.floor.vaults, Terrain::wall);
  ((map.shut_doors() | map.cells_of(Terrain::open_door)) - draft.floor.vaults)
      .for_each([&](Point cell) {
        if (!is_doorway(map, cell)) {
          map.set(cell, Terrain::floor);
        }
      });
}

}  // namespace gloam::rules::generation

#include "game/rules/generation/layouts.hpp"

namespace gloam::rules {
namespace {

constexpr Point cave_centre{core::grid_width / 2, core::grid_height / 2};

/// Each walk starts somewhere already dug and drifts one way, which gives arms and not a blob.
CellSet walk_at_random(core::Stream& rolls, int cells) {
  constexpr int walk_length = 70;
  CellSet dug = CellSet::box(cave_centre - Point{1, 1}, cave_centre + Point{1, 1});
  for (int size = dug.size(); size < cells; size = dug.size()) {
    Point at = dug.nth(rolls.below(size));
    const Point drift = core::directions[rolls.below(core::directions.size())];
    for (int step = 0; step < walk_length; ++step) {
      const int way = rolls.below(core::straight_directions + 2);
      const Point drifting = way % 2 == 0 ? Point{drift.x, 0} : Point{0, step % 2 * drift.y};
      const Point next = at + (way < core::straight_directions ? core::directions[way] : drifting);
      if (!core::inside_border(next)) {
        break;
      }
      at = next;
      dug.insert(at);
    }
  }
  return dug;
}

/// Wears away rock that is mostly surrounded by cave. It only adds, so nothing is cut off.
CellSet smoothed(const CellSet& dug) {
  CellSet result = dug;
  (dug.grown() - dug).for_each([&](Point cell) {
    if (!core::inside_border(cell)) {
      return;
    }
    int open = 0;
    for (const Point direction : core::directions) {
      open += dug.contains(cell + direction) ? 1 : 0;
    }
    result.set(cell, open >= 6);
  });
  return result;
}

}  // namespace

Map dig_caves(core::Stream& rolls, int cells) {
  Map map;
  map.fill(smoothed(walk_at_random(rolls, cells)), Terrain::floor);
  return map;
}

}  // namespace gloam::rules

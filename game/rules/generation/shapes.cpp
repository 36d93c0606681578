#include "game/rules/generation/shapes.hpp"

#include <algorithm>

namespace gloam::rules::generation {

CellSet Box::cells() const {
  const Point first{std::max(low.x, 0), std::max(low.y, 0)};
  const Point last{std::min(high.x, core::grid_width - 1), std::min(high.y, core::grid_height - 1)};
  return first.x <= last.x && first.y <= last.y ? CellSet::box(first, last) : CellSet{};
}

CellSet Box::rounded(int cut) const {
  CellSet result;
  for (int step = 0; step <= cut; ++step) {
    const Point inset{step, cut - step};
    result |= Box{low + inset, high - inset}.cells();
  }
  return result;
}

bool Box::lies_within(const CellSet& area) const {
  return core::on_grid(low) && core::on_grid(high) && (cells() - area).empty();
}

Point pick_point(Point least, Point most, core::Stream& rolls) {
  const int x = rolls.between(least.x, most.x);
  const int y = rolls.between(least.y, most.y);
  return {x, y};
}

Point pick_direction(core::Stream& rolls) {
  return core::directions[rolls.below(core::straight_directions)];
}

CellSet spread_straight(const CellSet& cells) {
  CellSet result = cells;
  for (int y = 1; y < core::grid_height - 1; ++y) {
    result.row(y) = core::widened(cells.row(y)) | cells.row(y - 1) | cells.row(y + 1);
  }
  return result;
}

CellSet grown_by(CellSet cells, int steps) {
  for (; steps > 0; --steps) {
    cells = cells.grown();
  }
  return cells;
}

CellSet grow_blob(Point seed, const CellSet& within, int size, core::Stream& rolls) {
  CellSet blob = CellSet::of(seed);
  for (int left = size - 1; left > 0;) {
    const CellSet edge = (spread_straight(blob) & within) - blob;
    if (edge.empty()) {
      break;
    }
    const CellSet before = blob;
    edge.for_each([&](Point cell) {
      // A terminal's cells are tall, so a blob looks round if it grows faster sideways.
      const bool sideways = (core::widened(before.row(cell.y)) >> cell.x & 1U) != 0;
      if (left > 0 && rolls.percent(sideways ? 70 : 35)) {
        blob.insert(cell);
        --left;
      }
    });
  }
  return blob;
}

CellSet smoothed(const CellSet& cells) {
  CellSet result = cells;
  ((cells.grown() - inner(cells)) & CellSet::interior()).for_each([&](Point cell) {
    int neighbours = 0;
    for (const Point direction : core::directions) {
      neighbours += cells.contains(cell + direction) ? 1 : 0;
    }
    result.set(cell, neighbours >= (cells.contains(cell) ? 2 : 5));
  });
  return result;
}

}  // namespace gloam::rules::generation

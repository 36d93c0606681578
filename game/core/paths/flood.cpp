#include "game/core/paths/flood.hpp"

namespace gloam::core {

bool spread(CellSet& reached, const CellSet& passable) {
  // Working on a copy tells the compiler that nothing overlaps, so it uses vector instructions.
  CellSet next = reached;
  CellSet::Row added = 0;
  for (int y = 1; y < grid_height - 1; ++y) {
    const CellSet::Row near = widened(reached.row(y - 1) | reached.row(y) | reached.row(y + 1));
    const CellSet::Row fresh = near & passable.row(y) & ~reached.row(y);
    next.row(y) = reached.row(y) | fresh;
    added |= fresh;
  }
  reached = next;
  return added != 0;
}

CellSet reachable(const CellSet& passable, Point from, int most_steps) {
  CellSet reached = CellSet::of(from);
  while (most_steps > 0 && spread(reached, passable)) {
    --most_steps;
  }
  return reached;
}

CellSet farthest(const CellSet& passable, Point from) {
  CellSet inner;
  CellSet reached = CellSet::of(from);
  for (CellSet next = reached; spread(next, passable); reached = next) {
    inner = reached;
  }
  return reached - inner;
}

CellSet first_steps(const CellSet& passable, Point from, const CellSet& goals) {
  CellSet reached = goals;
  reached.erase(from);
  const CellSet::Row beside = CellSet::span(from.x - 1, from.x + 1);
  const auto has_arrived = [&] {
    return ((reached.row(from.y - 1) | reached.row(from.y) | reached.row(from.y + 1)) & beside) !=
           0;
  };
  while (!has_arrived()) {
    if (!spread(reached, passable)) {
      return {};
    }
  }
  return reached & CellSet::box(from - Point{1, 1}, from + Point{1, 1});
}

}  // namespace gloam::core

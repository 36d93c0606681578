#include "game/core/sight/shadowcast.hpp"

namespace gloam::core {
namespace {

/// Columns per row of depth, as an exact fraction. `depth` is positive.
struct Slope {
  int column;
  int depth;
};

/// Scans the quarter of the plane that lies in the direction (ForwardX, ForwardY).
template <int ForwardX, int ForwardY>
struct Quadrant {
  const CellSet& opaque;
  CellSet& seen;
  Point origin;
  int range;

  Point cell_at(int depth, int column) const {
    return origin +
           (ForwardX == 0 ? Point{column, depth * ForwardY} : Point{depth * ForwardX, column});
  }

  void scan(int depth, Slope start, Slope end) const {
    // Adding `depth` whole columns keeps the dividends positive, so division rounds down.
    const int first =
        (2 * depth * (start.column + start.depth) + start.depth) / (2 * start.depth) - depth;
    const int last = depth - (2 * depth * (end.depth - end.column) + end.depth) / (2 * end.depth);
    bool in_gap = false;
    for (int column = first; column <= last; ++column) {
      const Point cell = cell_at(depth, column);
      const Slope edge{2 * column - 1, 2 * depth};
      if (opaque.contains(cell)) {
        seen.insert(cell);
        if (in_gap && depth < range) {
          scan(depth + 1, start, edge);
        }
        in_gap = false;
        continue;
      }
      if (!in_gap && column != first) {
        start = edge;
      }
      in_gap = true;
      // A clear cell counts only if its centre is in the arc. That makes sight mutual.
      if (column * start.depth >= depth * start.column &&
          column * end.depth <= depth * end.column) {
        seen.insert(cell);
      }
    }
    if (in_gap && depth < range) {
      scan(depth + 1, start, end);
    }
  }

  void scan_all() const { scan(1, {-1, 1}, {1, 1}); }
};

}  // namespace

CellSet line_of_sight(const CellSet& opaque, Point origin, int range) {
  CellSet seen = CellSet::of(origin);
  Quadrant<0, -1>{opaque, seen, origin, range}.scan_all();
  Quadrant<0, 1>{opaque, seen, origin, range}.scan_all();
  Quadrant<-1, 0>{opaque, seen, origin, range}.scan_all();
  Quadrant<1, 0>{opaque, seen, origin, range}.scan_all();
  return seen;
}

}  // namespace gloam::core

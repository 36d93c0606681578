#pragma once

#include "game/core/random/pick.hpp"

namespace gloam::rules::generation {

using core::CellSet;
using core::Point;

/// Both corners are included.
struct Box {
  Point low;
  Point high;

  static Box at(Point low, Point size) { return {low, low + size - Point{1, 1}}; }
  static Box around(Point centre, Point size) {
    return at(centre - Point{size.x / 2, size.y / 2}, size);
  }

  int width() const { return high.x - low.x + 1; }
  int height() const { return high.y - low.y + 1; }
  Point centre() const { return {(low.x + high.x) / 2, (low.y + high.y) / 2}; }
  Box inflated(int by) const { return {low - Point{by, by}, high + Point{by, by}}; }
  /// Returns the box's cells that are on the grid.
  CellSet cells() const;
  /// Returns the box's cells, less those within `cut` straight steps of a corner.
  CellSet rounded(int cut) const;
  bool lies_within(const CellSet& area) const;
  bool touches(const CellSet& area) const { return !(cells() & area).empty(); }
};

inline Point across(Point direction) {
  return {core::magnitude(direction.y), core::magnitude(direction.x)};
}

/// Both ends are included.
Point pick_point(Point least, Point most, core::Stream& rolls);
Point pick_direction(core::Stream& rolls);

/// Returns these cells and their four straight neighbours.
CellSet spread_straight(const CellSet& cells);
CellSet grown_by(CellSet cells, int steps);
/// Returns the cells whose eight neighbours are all in the set too.
inline CellSet inner(const CellSet& cells) { return ~(~cells).grown(); }
/// Returns the first of two sets, unless it is empty.
inline CellSet preferring(const CellSet& best, const CellSet& otherwise) {
  return best.empty() ? otherwise : best;
}

/// Returns up to `size` connected cells of `within`, grown raggedly from `seed`.
CellSet grow_blob(Point seed, const CellSet& within, int size, core::Stream& rolls);

/// Fills the notches in a shape, and takes off its spurs.
CellSet smoothed(const CellSet& cells);

}  // namespace gloam::rules::generation

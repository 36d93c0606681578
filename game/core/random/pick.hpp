#pragma once

#include "game/core/geometry/cell_set.hpp"
#include "game/core/random/stream.hpp"

namespace gloam::core {

/// `cells` must not be empty.
inline Point pick_cell(const CellSet& cells, Stream& rolls) {
  return cells.nth(rolls.below(cells.size()));
}

/// `list` must not be empty.
template <typename List>
auto pick_one(const List& list, Stream& rolls) {
  return list[rolls.below(static_cast<int>(list.size()))];
}

/// Picks an index below `count` with a chance in proportion to its weight. Some weight must be
/// positive.
template <typename Weigh>
int pick_weighted(int count, Stream& rolls, Weigh weigh) {
  int total = 0;
  for (int index = 0; index < count; ++index) {
    total += weigh(index);
  }
  int index = 0;
  for (int rest = rolls.below(total); (rest -= weigh(index)) >= 0;) {
    ++index;
  }
  return index;
}

}  // namespace gloam::core

#pragma once

#include <limits>

#include "game/core/geometry/cell_set.hpp"

namespace gloam::core {

/// Adds the passable neighbours of `reached` to it. Returns false if there were none. The border
/// must not be passable.
bool spread(CellSet& reached, const CellSet& passable);

CellSet reachable(const CellSet& passable, Point from,
                  int most_steps = std::numeric_limits<int>::max());

/// Returns the reachable cells that take the most steps to reach.
CellSet farthest(const CellSet& passable, Point from);

/// The neighbours of `from` that begin a shortest way to the nearest goal. Empty if none does.
CellSet first_steps(const CellSet& passable, Point from, const CellSet& goals);

}  // namespace gloam::core

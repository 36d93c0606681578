#pragma once

#include "game/core/geometry/cell_set.hpp"

namespace gloam::core {

/// Returns the cells in line of sight within `range` steps, by symmetric shadowcasting: of two
/// clear cells, each sees the other or neither does. The grid's border must be opaque.
CellSet line_of_sight(const CellSet& opaque, Point origin, int range);

}  // namespace gloam::core

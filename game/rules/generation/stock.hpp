#pragma once

#include "game/core/random/stream.hpp"
#include "game/rules/state/floor.hpp"

namespace gloam::rules {

/// No monster starts this near the arrival.
inline constexpr int calm_radius = 7;

/// `cells` must not be empty.
inline Point pick_cell(const CellSet& cells, core::Stream& rolls) {
  return cells.nth(rolls.below(cells.size()));
}

void stock_monsters(Floor& floor, core::Stream& rolls);
void stock_loot(Floor& floor, core::Stream& rolls);

}  // namespace gloam::rules

#pragma once

#include <optional>

#include "game/rules/state/world.hpp"

namespace gloam::rules {

/// Leaves the player's scent where they stand, and fainter round it. Water holds none.
void leave_scent(World& world);

/// The neighbouring cell where the scent is freshest, if it is fresher there and not yet stale.
std::optional<Point> follow_scent(const World& world, Point from);

}  // namespace gloam::rules

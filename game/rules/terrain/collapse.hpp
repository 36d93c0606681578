#pragma once

#include "game/rules/state/world.hpp"

namespace gloam::rules {

/// Called each turn of the clock on the way back. The roof falls from the arrival outwards, slower
/// than the player walks, and marked stones fall ahead of it. It never blocks a way.
void advance_collapse(World& world);

}  // namespace gloam::rules

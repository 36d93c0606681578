#pragma once

#include "game/rules/state/world.hpp"

namespace gloam::rules {

/// One turn of the world's clock on the way back. The roof comes down from the arrival outwards,
/// slower than the player walks, and marked stones fall ahead of it. It never blocks a way.
void advance_collapse(World& world);

}  // namespace gloam::rules

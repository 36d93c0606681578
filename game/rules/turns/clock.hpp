#pragma once

#include "game/rules/state/world.hpp"

namespace gloam::rules {

/// Runs one turn of the world's clock. Durations, fire, floods, hunger and recovery all run on it,
/// so that nobody's speed changes them.
void run_clock_turn(World& world);

}  // namespace gloam::rules

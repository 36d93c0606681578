#pragma once

#include "game/rules/party/shared_clocks.hpp"

namespace gloam::rules {

/// Runs one turn of the player's clock. Durations, fire, floods, hunger and recovery all run on it,
/// so that nobody's speed changes them.
void run_clock_turn(World& world, const SharedClock& clock);

}  // namespace gloam::rules

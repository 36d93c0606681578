#pragma once

#include "game/rules/actions/command.hpp"
#include "game/rules/state/world.hpp"

namespace gloam::rules {

Result take_stairs(World& world, Terrain stairs);

/// Puts the player on a floor, which is made on the first visit.
void enter_depth(World& world, int depth);

/// Schedules everyone awake on the floor, and works out what the player senses.
void set_floor_going(World& world);

}  // namespace gloam::rules

#pragma once

#include "game/rules/actions/command.hpp"
#include "game/rules/state/world.hpp"

namespace gloam::rules {

/// Returns the strength, 0 to 5, of the demon that the Weaver lends for this gift.
int strength_for(const Stack& gift);
Result make_offering(World& world, int slot, Point altar);

void feed_demon_blood(World& world);
/// Called each turn of the clock. The demon hungers, feeds itself if it can, or bites and leaves.
void update_demon(World& world);
/// Counts one of the few new floors for which the demon is lent.
void count_demons_floor(World& world);

}  // namespace gloam::rules

#pragma once

#include "game/rules/actions/command.hpp"
#include "game/rules/state/world.hpp"

namespace gloam::rules {

/// The strength, 0 to 5, of the demon that the Weaver lends for it.
int strength_for(const Stack& gift);
Result make_offering(World& world, int slot, Point altar);

void feed_demon_blood(World& world);
/// One turn of the world's clock: it hungers, feeds itself if it can, or leaves with a bite.
void keep_demon(World& world);
/// The loan runs for a few new floors.
void count_demons_floor(World& world);

}  // namespace gloam::rules

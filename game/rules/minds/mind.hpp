#pragma once

#include "game/core/paths/distance_map.hpp"
#include "game/rules/state/world.hpp"

namespace gloam::rules {

/// Lets a monster choose and perform one action, and schedules its next.
void take_monster_turn(World& world, Handle handle, core::DistanceMap& to_player);

}  // namespace gloam::rules

#pragma once

#include "game/rules/state/world.hpp"

namespace gloam::rules {

/// Sums what is granted afresh. A change of speed applies to the pending action too.
void refresh_attributes(World& world, Handle handle);

/// A status does not add up: the longer duration stands.
void give_status(World& world, Handle handle, Status status, int turns);
void end_status(World& world, Handle handle, Status status);

/// One turn of the world's clock: statuses run down, and shields and stamina come back.
void strike_clock(World& world);

}  // namespace gloam::rules

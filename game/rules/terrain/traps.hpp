#pragma once

#include "game/rules/state/world.hpp"

namespace gloam::rules {

/// The trap under the actor goes off, once.
void spring_trap(World& world, Handle handle);

}  // namespace gloam::rules

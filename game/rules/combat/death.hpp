#pragma once

#include "game/rules/state/world.hpp"

namespace gloam::rules {

/// Deals with an actor whose health has run out. `blow` names the true killer.
void die(World& world, Handle handle, const Event& blow);

/// Takes a monster off the floor without a death: it earns nothing and leaves nothing.
void dismiss(World& world, Handle handle);

}  // namespace gloam::rules

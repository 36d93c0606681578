#pragma once

#include "game/rules/state/world.hpp"

namespace gloam::rules {

/// Does what the player's gear promises for a kill in their sight, and wakes the Keeper if she is
/// near.
void act_on_kill(World& world, const Actor& dead);

}  // namespace gloam::rules

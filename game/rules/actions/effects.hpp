#pragma once

#include "game/rules/state/world.hpp"

namespace gloam::rules {

/// Whether it would improve gear, and the player wears none that can be improved.
bool would_be_wasted(World& world, const content::Use& use);

/// What a potion or scroll does for the player.
void apply_effect(World& world, const content::Use& use);

}  // namespace gloam::rules

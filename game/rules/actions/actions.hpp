#pragma once

#include "game/rules/actions/command.hpp"
#include "game/rules/state/world.hpp"

namespace gloam::rules {

/// The one way in which any actor changes the world.
Result perform(World& world, Handle handle, const Command& command);

}  // namespace gloam::rules

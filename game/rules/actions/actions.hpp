#pragma once

#include "game/rules/actions/command.hpp"
#include "game/rules/state/world.hpp"

namespace gloam::rules {

/// Whether a monster may change places with whoever stands in the cell.
bool can_push_past(const World& world, Handle handle, Point cell);

/// The one way in which any actor changes the world.
Result perform(World& world, Handle handle, const Command& command);

}  // namespace gloam::rules

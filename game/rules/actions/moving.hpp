#pragma once

#include "game/rules/actions/command.hpp"
#include "game/rules/state/world.hpp"

namespace gloam::rules {

/// Whether a monster may change places with whoever stands in the cell.
bool can_push_past(const World& world, Handle handle, Point cell);

Result step(World& world, Handle handle, Point cell);
Result shut(World& world, Handle handle, Point cell);
Result dig(World& world, Handle handle, Point cell);

}  // namespace gloam::rules

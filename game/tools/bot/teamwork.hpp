#pragma once

#include "game/tools/bot/memory.hpp"

namespace gloam::tools {

/// Returns the member who chooses the way. They take turns by floor, so that each finds loot.
rules::Companion leader_of(const View& view);

/// Returns a step towards a companion who is in danger on this floor.
Choice go_to_help(const View& view);

/// Fetches a fallen companion's lantern, or takes it to a brazier.
Choice rescue_companion(const View& view);

}  // namespace gloam::tools

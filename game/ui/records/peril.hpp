#pragma once

#include "game/rules/state/world.hpp"

namespace gloam::ui {

/// Whether the player's next command might kill them, by a cheap and generous reckoning. It reads
/// what the player cannot see, so it is for the luck test and never for a screen.
bool is_in_peril(const rules::World& world);

}  // namespace gloam::ui

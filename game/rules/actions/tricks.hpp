#pragma once

#include "game/rules/actions/command.hpp"
#include "game/rules/state/world.hpp"

namespace gloam::rules {

inline constexpr int rallying_range = 4;

/// The moves that only a monster's tactics call for.
Result perform_tactic_move(World& world, Handle handle, const Command& command);

}  // namespace gloam::rules

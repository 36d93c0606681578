#pragma once

#include "game/rules/actions/command.hpp"
#include "game/rules/state/world.hpp"

namespace gloam::rules {

inline constexpr int charge_range = 4;

/// Whether a blow of the attacker's weapon would reach.
bool can_strike(const World& world, Handle attacker, Handle target);

/// Whether the ground is open for a charge at the player.
bool can_charge(const World& world, Handle attacker);

/// Performs a strike, or one of the moves that tactics call for.
Result fight(World& world, Handle handle, const Command& command);

}  // namespace gloam::rules

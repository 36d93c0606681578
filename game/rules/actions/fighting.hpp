#pragma once

#include "game/content/magic/working.hpp"
#include "game/rules/actions/command.hpp"
#include "game/rules/state/world.hpp"

namespace gloam::rules {

inline constexpr int charge_range = 4;

/// Whether a blow of the attacker's weapon would reach.
bool can_strike(const World& world, Handle attacker, Handle target);

/// Whether the ground is open for a charge.
bool can_charge(const World& world, Handle attacker, Handle target);

/// Returns the shape of the actor's shots. A player without a sling or bow has a range of 0.
content::Working shot_of(const World& world, Handle handle);

/// Strikes, strikes twice, shoots, charges or drags.
Result fight(World& world, Handle handle, const Command& command);

}  // namespace gloam::rules

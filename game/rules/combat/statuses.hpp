#pragma once

#include "game/rules/state/world.hpp"

namespace gloam::rules {

/// Recomputes the actor's attributes. A change of speed applies to the pending action too.
void refresh_attributes(World& world, Handle handle);

/// Durations do not add up: the longer one stands. Statuses also interact here, so water ends
/// burning, and a resisted status has no effect.
void give_status(World& world, Handle handle, Status status, int turns);
/// Nothing happens if the actor does not have it.
void end_status(World& world, Handle handle, Status status);
void end_harmful_statuses(World& world, Handle handle);

/// What damage of a type does to statuses: fire thaws and frees, and frost freezes the wet.
void apply_element_to_statuses(World& world, Handle handle, content::DamageType type);

/// Called each turn of the clock.
void count_down_statuses(World& world, Handle handle);

}  // namespace gloam::rules

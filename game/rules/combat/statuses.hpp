#pragma once

#include "game/rules/state/world.hpp"

namespace gloam::rules {

/// Sums what is granted afresh. A change of speed applies to the pending action too.
void refresh_attributes(World& world, Handle handle);

/// A status does not add up: the longer duration stands. Statuses meet here: water ends burning,
/// and what is resisted does not take.
void give_status(World& world, Handle handle, Status status, int turns);
/// Nothing happens if the actor does not have it.
void end_status(World& world, Handle handle, Status status);
void end_harmful_statuses(World& world, Handle handle);

/// What damage of a type does to statuses: fire thaws and frees, and frost freezes the wet.
void meet_element(World& world, Handle handle, content::DamageType type);

/// One turn of the world's clock.
void run_statuses_down(World& world, Handle handle);

}  // namespace gloam::rules

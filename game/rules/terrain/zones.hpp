#pragma once

#include "game/content/magic/school.hpp"
#include "game/rules/state/world.hpp"

namespace gloam::rules {

/// Returns the percentage that the zone, if the player is in it, adds to spells of the school.
int zone_power(const World& world, content::School school);

/// The zone grows when its own school is cast in it, and when the player lingers there.
void grow_zone(World& world);
/// The zone shrinks when one of its monsters dies or a brazier is lit in it. It closes, with its
/// portal, when its last monster is gone.
void shrink_zone(World& world);

}  // namespace gloam::rules

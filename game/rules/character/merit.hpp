#pragma once

#include "game/rules/state/world.hpp"

namespace gloam::rules {

/// Every source of skill points is finite.
void earn_points(World& world, int points, Merit merit, Who subject = Who::player);

void credit_kill(World& world, const Actor& monster);
/// On going onward: each monster that was seen and never roused counts as if slain.
void credit_those_slipped_past(World& world);

/// The guild's board, which the world key settles.
void post_bounties(World& world);
/// Counts one deed towards each bounty taken for it, and pays those that are done.
void advance_bounties(World& world, Errand errand, int subject = 0);
/// On reaching a new depth: pays for haste, and drops what can no longer be done.
void review_bounties(World& world);

}  // namespace gloam::rules

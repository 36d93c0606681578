#pragma once

#include "game/rules/state/world.hpp"

namespace gloam::rules {

/// Every source of skill points is finite.
void earn_points(World& world, int points, Merit merit, Who subject = Who::player);

void credit_kill(World& world, const Actor& monster);
/// Called on leaving a floor onward. Each monster that was seen and never roused counts as slain.
void credit_those_slipped_past(World& world);

/// Fills the guild's board with bounties, which depend on the world key.
void post_bounties(World& world);
/// Advances each taken bounty that has this goal, and pays those that are complete.
void advance_bounties(World& world, BountyGoal errand, int subject = 0);
/// Called at each new depth. Pays bounties for haste, and drops those that can no longer be done.
void review_bounties(World& world);

}  // namespace gloam::rules

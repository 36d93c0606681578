#pragma once

#include "game/rules/state/world.hpp"

namespace gloam::rules {

// Every creature has its own waits, and time passes only for those who share a clock. Joining and
// parting therefore change nobody's place in time. docs/reference/parties.md has the rules.

struct SharedClock {
  Seats members;
  /// Those members, their clocks, and the monsters that keep their time.
  core::Scheduler::Running running;
};

/// Returns the clock of the player, who must be standing.
SharedClock clock_of(const World& world);

/// Adds to each hunter's fight the members who are near it now.
void note_engagements(World& world);

/// Returns the member among these whom the monster hunts, serves or is nearest to.
int member_in_mind(World& world, const Actor& monster, Seats members);

/// Returns the cells whose fires and floods keep the player's time.
CellSet cells_nearest_player(const World& world);

/// Whether it is the member's move.
bool is_due(const World& world, int seat);

}  // namespace gloam::rules

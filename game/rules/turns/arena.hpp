#pragma once

#include "game/rules/actions/command.hpp"
#include "game/rules/state/world.hpp"

namespace gloam::rules {

/// Restores the player's party to full health, at the level of the coming round.
void muster_party(World& world);

Result begin_round(World& world);
bool is_round_on(const World& world);

/// Called after each action of the player. Keeps the wave attacking, and ends the round when it is
/// dead.
void update_arena_round(World& world);

}  // namespace gloam::rules

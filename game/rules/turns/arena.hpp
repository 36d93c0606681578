#pragma once

#include "game/rules/actions/command.hpp"
#include "game/rules/state/world.hpp"

namespace gloam::rules {

/// Stands the party on its feet, whole, at the level of the round to come.
void muster_party(World& world);

Result begin_round(World& world);
bool is_round_on(const World& world);

/// After each of the player's actions: keeps the wave coming, and ends the round when it is down.
void referee(World& world);

}  // namespace gloam::rules

#pragma once

#include <optional>

#include "game/rules/actions/command.hpp"
#include "game/rules/state/world.hpp"

namespace gloam::rules {

Refusal why_not_take(const World& world, const Site& site, const Exit& exit);
/// Takes the stairs or the portal underfoot.
Result take_exit(World& world);
/// Does nothing if the cell has no portal, or the portal leads to a visited floor.
void close_portal(World& world, Point cell);

/// Returns where a chasm leads, if anywhere.
std::optional<FloorId> floor_below(const World& world);
/// Drops the player to the next floor, if nothing but a chasm is under them.
void fall_if_unsupported(World& world);

/// Puts the player on a floor, which is made on the first visit.
void enter_floor(World& world, FloorId id);

/// Takes the player off their floor, which stays theirs.
Traveller lift_player(World& world);
/// Puts the player on their floor, at that cell or as near as there is room.
void set_player_down(World& world, const Traveller& traveller, Point wanted);
/// Puts the player, who is on no floor, beside that member.
void join_companion(World& world, const Traveller& traveller, int seat);

/// Schedules everyone awake on the floor, and works out what the player senses.
void start_floor(World& world);

}  // namespace gloam::rules

#pragma once

#include "game/core/random/stream.hpp"
#include "game/rules/state/floor.hpp"

namespace gloam::content {
struct Drawing;
}

namespace gloam::rules {

/// Makes a connected floor with its features, monsters and loot. It depends only on the arguments.
Floor make_floor(const core::Secret& world_key, content::Mode mode, FloorId id);

/// Makes the floor with this vault and no other, for the vault's author to see. Returns nothing if
/// the vault would not appear there.
std::optional<Floor> make_floor_round(const content::Drawing& vault, const core::Secret& world_key,
                                      content::Mode mode, FloorId id);

/// Returns the monsters of one of the arena's rounds, from 1. They have no places yet.
core::FixedList<Actor, 16> make_wave(const core::Secret& world_key, int round);

/// Replaces the arena's wares with those offered after `round`, which is 0 before the first round.
void stock_arena(Floor& floor, const core::Secret& world_key, int round);

}  // namespace gloam::rules

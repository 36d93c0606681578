#pragma once

#include "game/core/random/stream.hpp"
#include "game/rules/state/floor.hpp"

namespace gloam::content {
struct Drawing;
}

namespace gloam::rules {

/// A connected floor, furnished and peopled. It depends on nothing but these three.
Floor make_floor(const core::Secret& world_key, content::Mode mode, FloorId id);

/// The same with this vault and no other, for its author to see. Nothing if it would not be there.
std::optional<Floor> make_floor_round(const content::Drawing& vault, const core::Secret& world_key,
                                      content::Mode mode, FloorId id);

/// The monsters of one of the arena's rounds, from 1. They have no places yet.
core::FixedList<Actor, 16> make_wave(const core::Secret& world_key, int round);

/// Replaces the arena's wares with those offered after a round, or after 0 for the first.
void stock_arena(Floor& floor, const core::Secret& world_key, int round);

}  // namespace gloam::rules

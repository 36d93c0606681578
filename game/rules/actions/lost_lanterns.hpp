#pragma once

#include <optional>

#include "game/rules/state/world.hpp"

namespace gloam::rules {

// The lanterns of players who fell in other games. docs/reference/game.md has the rules.

/// A lantern is left, and found, no higher than this.
inline constexpr int least_lantern_depth = 3;

/// Returns false if the game has begun, is no descent, or has no room for a lantern at that depth.
bool add_lost_lantern(World& world, int depth, const Stack& keepsake);

/// Call this on arriving. It sets out a new floor's lantern, or delivers those carried to the town.
void arrive_with_lanterns(World& world, bool is_new_floor);

/// Gives its keepsake, and raises its shade.
void take_up_lost_lantern(World& world, const Stack& lantern);

/// Returns the piece of gear that this game leaves to others, if it leaves a lantern.
std::optional<Stack> keepsake_left(const World& world);

}  // namespace gloam::rules

#pragma once

#include "game/rules/actions/command.hpp"
#include "game/rules/state/world.hpp"

namespace gloam::rules {

/// This limit is far above real play. The player is warned first, and then the game ends.
inline constexpr int most_turns = 200'000;
inline constexpr int warning_turn = most_turns - 5'000;

/// Equips the character and enters the first floor. Where a mode begins with two branches, the
/// world key chooses.
void begin(World& world, content::Background background, content::People people);

/// Performs the player's command, then runs the world until it is a member's move.
Refusal play(World& world, const Command& command);

/// Lets up to a turn pass for the player, whose move it must be.
void hold_ground(World& world, int ticks);

/// Runs every clock on which it is nobody's move. Call this when a member has come or gone.
void run_time(World& world);

}  // namespace gloam::rules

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

/// Performs the player's command, then runs the world until the player is next to act.
Refusal play(World& world, const Command& command);

}  // namespace gloam::rules

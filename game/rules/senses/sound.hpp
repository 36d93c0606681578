#pragma once

#include "game/rules/state/world.hpp"

namespace gloam::rules {

inline constexpr int fight_noise_steps = 4;
inline constexpr int alarm_steps = 14;

/// Where a noise is heard. It goes round corners, and only half as far through a shut door.
CellSet earshot(const Map& map, Point source, int steps);

/// Monsters that hear the noise come to look. A sleeper wakes only in the nearer half of its range.
void make_noise(World& world, Point source, int steps);

/// Monsters that hear the alarm hunt the player.
void raise_alarm(World& world, Point source);

/// Makes the noise of the player's step, which depends on their gear and the ground.
void make_step_noise(World& world);

}  // namespace gloam::rules

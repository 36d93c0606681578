#pragma once

#include "game/rules/state/world.hpp"

namespace gloam::rules {

inline constexpr int fight_noise_steps = 4;
inline constexpr int alarm_steps = 14;

/// Where a noise is heard. It goes round corners, and only half as far through a shut door.
CellSet earshot(const Map& map, Point source, int steps);

/// Those who hear it come to look. A sleeper wakes only in the nearer half.
void make_noise(World& world, Point source, int steps);

/// Those who hear it hunt the player.
void raise_alarm(World& world, Point source);

/// The noise of the player's step, from their gear and the ground.
void tread_audibly(World& world);

}  // namespace gloam::rules

#pragma once

#include <optional>

#include "game/rules/state/world.hpp"

namespace gloam::rules {

/// Whether the actor could come to rest there, were nobody in the way.
bool can_stand(const Map& map, const Actor& actor, Point cell);

/// Whether the stairs can be walked to from there. Frost and picks can make islands.
bool is_on_the_mainland(const Floor& floor, Point cell);

/// Every move goes through this: the ground acts on whoever arrives.
void move_to(World& world, Handle handle, Point cell);
void change_places(World& world, Handle one, Handle other);

/// What the ground does, at each turn of the clock, to whoever stays on it.
void apply_ground_effects(World& world, Handle handle);

/// Pushes the actor away from `source`, or towards it if `steps` is below 0. Hitting something
/// hurts. A monster is lost in a chasm or lava, unless it is unique.
void push(World& world, Handle handle, Point source, int steps);

/// Returns the nearest cell that is free for the actor, by walking or flying, within a few steps.
std::optional<Point> room_near(const World& world, const Actor& actor, Point wanted);

}  // namespace gloam::rules

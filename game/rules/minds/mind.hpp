#pragma once

#include "game/rules/minds/paths.hpp"

namespace gloam::rules {

/// Lets a monster choose and perform one action, and schedules its next.
void take_monster_turn(World& world, Handle handle, Paths& paths);

}  // namespace gloam::rules

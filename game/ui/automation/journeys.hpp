#pragma once

#include "game/ui/input/session.hpp"

namespace gloam::ui {

/// Each of these gives the rules the commands that a player could give by hand, and stops at
/// danger, or after this many turns.
inline constexpr int most_turns_per_key = 300;

void explore(Session& session);
/// With an enemy near, it goes one step for each key.
void travel(Session& session, core::Point goal);
/// Takes the stairs underfoot, or travels to known ones.
void use_stairs(Session& session, content::Terrain stairs);
/// Goes straight on until something is beside the way.
void run(Session& session, core::Point direction);
void rest(Session& session);

}  // namespace gloam::ui

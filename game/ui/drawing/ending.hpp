#pragma once

#include "game/ui/drawing/pane.hpp"
#include "game/ui/input/session.hpp"

namespace gloam::ui {

/// Draws a box in the half of the map that the player is not in.
void draw_ending(const Pane& map, const Session& session, int player_row);

}  // namespace gloam::ui

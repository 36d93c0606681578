#pragma once

#include "game/ui/drawing/map.hpp"
#include "game/ui/input/session.hpp"

namespace gloam::ui {

/// Draws the character's name, place and condition. With rows to spare, adds a minimap and the
/// gear.
void draw_sidebar(const Pane& pane, const Session& session, const MapFrame& frame);

}  // namespace gloam::ui

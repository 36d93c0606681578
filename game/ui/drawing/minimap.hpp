#pragma once

#include "game/ui/drawing/map.hpp"

namespace gloam::ui {

inline constexpr int minimap_height = 8;

/// Draws the whole floor in `minimap_height` rows, with the corners of what `frame` shows, the
/// stairs, the player and every known threat.
void draw_minimap(const Pane& whole, const rules::View& view, const MapFrame& frame);

}  // namespace gloam::ui

#pragma once

#include "game/ui/drawing/map.hpp"
#include "game/ui/input/session.hpp"

namespace gloam::ui {

inline constexpr int most_animation_frames = 8;

/// How many frames show the shots and spells of the last key. 0 for none.
int animation_frames(const Session& session);

/// Draws missiles in flight over the map, and in the last frames the cells that they light up.
void draw_flashes(const MapFrame& frame, const rules::View& view, int frame_number);

}  // namespace gloam::ui

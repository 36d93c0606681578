#pragma once

#include "game/ui/drawing/map.hpp"
#include "game/ui/input/session.hpp"

namespace gloam::ui {

/// Who this is, where, and in how much trouble. With rows to spare, a minimap and the gear too.
void draw_sidebar(const Pane& pane, const Session& session, const MapFrame& frame);

}  // namespace gloam::ui

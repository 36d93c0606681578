#pragma once

#include "game/ui/drawing/pane.hpp"

namespace gloam::ui {

/// Draws along the pane's first row. Any value above 0 shows, and only a full bar looks full.
void draw_bar(const Pane& bar, int value, int most, protocol::Colour colour);

}  // namespace gloam::ui

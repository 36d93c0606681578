#pragma once

#include "game/ui/drawing/pane.hpp"

namespace gloam::ui {

/// Along the pane's first row. Anything above nothing shows, and only a full bar looks full.
void draw_bar(const Pane& bar, int value, int most, protocol::Colour colour);

}  // namespace gloam::ui

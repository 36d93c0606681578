#pragma once

#include "game/ui/drawing/pane.hpp"

namespace gloam::ui {

inline constexpr int least_messages = 3;

/// The parts of the play screen.
struct Layout {
  Pane map;
  Pane sidebar;
  Pane hotbar;
  Pane messages;
  Pane prompt;
};

/// The pane must have at least the standard size. If the messages want more rows, the map gives up
/// those that it can spare.
Layout lay_out(const Pane& whole, int wanted_messages = 0);

/// Draws the lines between the parts. The hotbar is drawn over one of them.
void draw_rules(const Layout& layout);

}  // namespace gloam::ui

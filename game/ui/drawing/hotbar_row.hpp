#pragma once

#include "game/ui/drawing/pane.hpp"
#include "game/ui/input/session.hpp"

namespace gloam::ui {

/// Draws over a dividing line. The filled places share the width.
void draw_hotbar(const Pane& row, const Session& session);

}  // namespace gloam::ui

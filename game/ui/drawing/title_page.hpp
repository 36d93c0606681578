#pragma once

#include "game/ui/drawing/pane.hpp"
#include "game/ui/input/session.hpp"

namespace gloam::ui {

/// The first screen, in a pane of the standard size.
void draw_title(const Pane& pane, const Session& session);

}  // namespace gloam::ui

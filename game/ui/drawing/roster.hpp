#pragma once

#include "game/rules/knowledge/view.hpp"
#include "game/ui/drawing/pane.hpp"

namespace gloam::ui {

/// Lists the creatures in view, with their wounds and awareness, and then the people if rows are
/// left. Returns the number of rows used.
int draw_roster(const Pane& pane, const rules::View& view);

}  // namespace gloam::ui

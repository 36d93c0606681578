#pragma once

#include "game/rules/knowledge/view.hpp"
#include "game/ui/drawing/pane.hpp"

namespace gloam::ui {

/// The creatures in view, with their wounds and awareness. Then, with rows to spare, the people.
/// Returns the rows that it took.
int draw_roster(const Pane& pane, const rules::View& view);

}  // namespace gloam::ui

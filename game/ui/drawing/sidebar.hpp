#pragma once

#include "game/rules/knowledge/view.hpp"
#include "game/ui/drawing/pane.hpp"

namespace gloam::ui {

/// Who this is, where, and in how much trouble. With rows to spare, the pack too.
void draw_sidebar(const Pane& pane, const rules::View& view, std::string_view player);

}  // namespace gloam::ui

#pragma once

#include "game/ui/drawing/pane.hpp"
#include "game/ui/input/session.hpp"

namespace gloam::ui {

/// These two take a pane of the standard size.
void draw_title(const Pane& pane, int chosen_background);
void draw_help(const Pane& pane, int page);

void draw_pack(const Pane& pane, const rules::View& view, std::string_view title,
               std::string_view keys);
/// At the top left of a pane of at least 54 by 19.
void draw_sheet(const Pane& pane, const rules::View& view, std::string_view player);

}  // namespace gloam::ui

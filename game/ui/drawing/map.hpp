#pragma once

#include "game/rules/knowledge/view.hpp"
#include "game/ui/drawing/pane.hpp"
#include "game/ui/game.hpp"

namespace gloam::ui {

/// Scrolls, in a jump, if `focus` is near an edge, and returns where in the pane it is drawn.
/// A pane with room for it gets two columns a cell, which makes cells square.
core::Point draw_map(const Pane& pane, const rules::View& view, core::Point focus,
                     Viewport& viewport);

protocol::Cell monster_cell(const rules::Sighting& monster);
protocol::Cell item_cell(const rules::ItemFace& face);

/// The cell's character without regard to light.
char plain_symbol(const rules::View& view, core::Point cell);

}  // namespace gloam::ui

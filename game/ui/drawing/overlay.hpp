#pragma once

#include "game/core/geometry/point.hpp"
#include "game/ui/drawing/pane.hpp"

namespace gloam::ui {

/// Draws the first four lines of the text at the top left of the map. They move to the bottom left
/// while they would hide `focus` or a cell beside it.
void draw_overlay(const Pane& map, std::string_view text, core::Point focus);

}  // namespace gloam::ui

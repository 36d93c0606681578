#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "game/ui/drawing/pane.hpp"

namespace gloam::ui {

/// Returns the first four lines of the host's text, each cut to fit a pane of this width.
std::vector<std::string> overlay_rows(std::string_view text, int width);

/// Gives them the last rows of the pane, and returns the rest.
Pane draw_overlay(const Pane& pane, const std::vector<std::string>& rows);

}  // namespace gloam::ui

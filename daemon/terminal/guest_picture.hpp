#pragma once

#include <string>
#include <vector>

#include "game/protocol/terminal/screen.hpp"

namespace gloam::daemon {

// Fitting a guest game's screen, whose layout Gloam does not know, into a player's window.

void write_in_blanks(protocol::Screen& screen, const std::vector<std::string>& lines);

/// Scrolls a window that is smaller than the game's screen, so that the cursor is in view.
protocol::Position corner_showing_cursor(const protocol::Screen& picture, protocol::Size window);

}  // namespace gloam::daemon

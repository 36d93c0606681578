#pragma once

#include <string_view>

#include "game/protocol/terminal/screen.hpp"

namespace gloam::daemon {

/// As `Screen::write`, for text in UTF-8. Each cell also gets a stand-in for ASCII terminals.
int write_text(protocol::Screen& screen, int column, int row, std::string_view text,
               protocol::Style style = {});

}  // namespace gloam::daemon

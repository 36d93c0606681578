#pragma once

#include <string_view>

#include "game/protocol/terminal/screen.hpp"

namespace gloam::daemon {

/// Like `Screen::write`, for UTF-8 text. Each cell also gets a substitute for ASCII terminals.
int write_text(protocol::Screen& screen, int column, int row, std::string_view text,
               protocol::Style style = {});

}  // namespace gloam::daemon

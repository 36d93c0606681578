#pragma once

#include <string>

#include "game/protocol/terminal/key.hpp"
#include "game/protocol/terminal/screen.hpp"

namespace gloam::daemon {

/// Adds a character to `text`, or erases one or all. Other keys do nothing.
void edit_line(std::string& text, protocol::Key key);

/// Draws as much of the text's end as fits, with the cursor after it.
void draw_line(protocol::Screen& screen, protocol::Position start, const std::string& text,
               bool is_secret = false);

}  // namespace gloam::daemon

#pragma once

#include <string>

#include "game/protocol/terminal/screen.hpp"

namespace gloam::web {

/// Draws the screen in the middle of a picture of 1200 by 630, which is what links' previews take.
std::string png_of(const protocol::Screen& screen);

}  // namespace gloam::web

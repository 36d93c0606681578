#pragma once

#include "game/protocol/terminal/palette.hpp"
#include "game/protocol/terminal/screen.hpp"

namespace gloam::web {

/// Returns how a cell looks on the site, with any reversal applied.
protocol::Mark unreversed_mark(protocol::Cell cell);

/// Returns one of the 256 colours as 0xRRGGBB.
int rgb_of_colour(int colour);

}  // namespace gloam::web

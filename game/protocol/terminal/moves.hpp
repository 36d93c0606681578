#pragma once

#include "game/protocol/terminal/palette.hpp"

namespace gloam::protocol {

/// Returns the fewest bytes that move the cursor. An empty `from` means that its place is unknown.
/// The scrolling region must be the whole screen.
std::string shortest_move(const std::optional<Position>& from, Position to, const Palette& palette);

}  // namespace gloam::protocol

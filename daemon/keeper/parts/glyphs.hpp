#pragma once

#include "game/protocol/terminal/screen.hpp"

namespace gloam::keeper {

/// With a stand-in for terminals that have only ASCII. A character that is not one column wide, or
/// is beyond U+D7FF, shows as a question mark.
protocol::Cell cell_for(char32_t character, int width, protocol::Style style);

}  // namespace gloam::keeper

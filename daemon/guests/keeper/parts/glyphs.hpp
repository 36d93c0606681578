#pragma once

#include "daemon/guests/keeper/parts/sequence_filter.hpp"
#include "game/protocol/terminal/screen.hpp"

namespace gloam::keeper {

/// Makes the cell of a one-column character, with a stand-in for terminals that have only ASCII. A
/// character beyond U+D7FF shows its stand-in everywhere.
protocol::Cell cell_for(char32_t character, Charset charset, protocol::Style style);

}  // namespace gloam::keeper

#pragma once

#include "daemon/guests/keeper/parts/sequence_filter.hpp"
#include "game/protocol/terminal/screen.hpp"

namespace gloam::keeper {

/// For a character of one column, with a stand-in for terminals that have only ASCII. One beyond
/// U+D7FF shows its stand-in everywhere.
protocol::Cell cell_for(char32_t character, Charset charset, protocol::Style style);

}  // namespace gloam::keeper

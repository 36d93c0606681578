#pragma once

#include <map>
#include <string>
#include <string_view>

#include "game/protocol/terminal/screen.hpp"

namespace gloam::guest_engine {

using Figures = std::map<std::string, std::string>;

/// Returns the rows without their trailing spaces, each followed by a line feed.
std::string rows_of(const protocol::Screen& screen);

/// Finds the pattern's last match, and stores what stood for its placeholders. A space matches any
/// run of spaces and line feeds, so that a message may wrap. Returns false if there is no match.
bool read_pattern(std::string_view text, std::string_view pattern, Figures& figures);

}  // namespace gloam::guest_engine

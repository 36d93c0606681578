#pragma once

#include <string>

#include "sql/store/games/stories.hpp"

namespace gloam::sql {

// Each line holds only printable ASCII and tabs, and ends in a line feed.

std::string xlogfile_line(const GameSummary& game);
std::string nethack_style_line(const GameSummary& game);
std::string livelog_line(const GameSummary& game, const Milestone& milestone,
                         std::int64_t reached_at);

}  // namespace gloam::sql

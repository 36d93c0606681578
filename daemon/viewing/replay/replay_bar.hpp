#pragma once

#include <string_view>

#include "daemon/viewing/replay/replay_cursor.hpp"

// What a replay draws around the game. All of it reads in ASCII without colour.

namespace gloam::daemon::replay_bar {

/// These two fill the last row. The first returns the column after the text.
int draw_line(protocol::Screen& screen, std::string_view text);
void draw_bar(protocol::Screen& screen, const ReplayCursor& cursor, bool is_live);

std::vector<std::string> help_lines(const ReplaySource& source, bool is_live,
                                    bool offers_take_over);
/// Returns how many of the lines do not fit.
int draw_help(protocol::Screen& screen, const std::vector<std::string>& lines, int first);
void draw_milestones(protocol::Screen& screen, std::span<const protocol::Fields> milestones,
                     int choice);

}  // namespace gloam::daemon::replay_bar

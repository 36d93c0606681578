#pragma once

#include <string_view>

#include "daemon/playback/transport.hpp"

// What a replay draws around the game. All of it reads in ASCII without colour.

namespace gloam::daemon::furniture {

/// Clipped, since a picture may be of the size before a resize.
void draw_picture(protocol::Screen& screen, const protocol::Screen& picture);

/// These two fill the last row. The first returns the column after the text.
int draw_line(protocol::Screen& screen, std::string_view text);
void draw_bar(protocol::Screen& screen, const Transport& transport, bool is_live);

void draw_help(protocol::Screen& screen, bool is_live, bool offers_take_over);
void draw_milestones(protocol::Screen& screen, const std::vector<protocol::Fields>& milestones,
                     int choice);

}  // namespace gloam::daemon::furniture

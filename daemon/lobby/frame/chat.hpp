#pragma once

#include <string>
#include <vector>

#include "daemon/lobby/frame/page.hpp"

namespace gloam::daemon {

/// Until the game ends, lest somebody who knows the dungeon tell its player.
bool is_chat_kept_from_player(const LiveFeed& feed);

/// The lines that one reader gets to see, oldest first: those of the last `age`, by anybody whom
/// they do not shun, wrapped to `columns`, and at most the last `most` rows.
std::vector<std::string> chat_rows(const LiveFeed& feed, Session& reader, std::chrono::seconds age,
                                   std::size_t columns, std::size_t most);

/// How long a line stays over the picture.
inline constexpr std::chrono::seconds chat_fade_time{20};

}  // namespace gloam::daemon

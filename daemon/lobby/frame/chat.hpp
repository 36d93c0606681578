#pragma once

#include <string>
#include <vector>

#include "daemon/lobby/frame/page.hpp"
#include "daemon/viewing/live/live_feed.hpp"

namespace gloam::daemon {

/// This holds until a withheld game ends, so that a watcher cannot tell the player about the
/// dungeon.
bool is_chat_kept_from_player(const LiveFeed& feed);

/// Returns the chat that one reader sees, oldest first. It has the lines of the last `age` by
/// anybody whom they have not muted or blocked, wrapped to `columns` and cut to the last `most`
/// rows.
std::vector<std::string> chat_rows(const LiveFeed& feed, Session& reader, std::chrono::seconds age,
                                   std::size_t columns, std::size_t most);

/// Does the same for any chat. If `only_speakers` is given, nobody else's lines are shown.
std::vector<std::string> chat_rows(const std::deque<ChatLine>& chat,
                                   const std::string& only_speakers, Session& reader,
                                   std::chrono::seconds age, std::size_t columns, std::size_t most);

/// Returns the names of the feed's players if the reader is one, and the chat is kept from them.
std::string only_speakers_for(const LiveFeed& feed, const Session& reader);

/// How long a line stays over the picture.
inline constexpr std::chrono::seconds chat_fade_time{20};

}  // namespace gloam::daemon

#include "daemon/lobby/frame/chat.hpp"

#include <algorithm>

#include "daemon/base/system/text.hpp"
#include "game/protocol/wire/messages.hpp"

namespace gloam::daemon {

bool is_chat_kept_from_player(const LiveFeed& feed) {
  return feed.is_withheld() && feed.presence() != Presence::over;
}

// Names are compared, not roles, because a player can watch their own game from a second login.
std::string only_speakers_for(const LiveFeed& feed, const Session& reader) {
  const std::vector<std::string> players = feed.players();
  const bool is_player =
      reader.account() && std::ranges::count(players, reader.account()->name) > 0;
  return is_player && is_chat_kept_from_player(feed) ? joined(players, " ") : "";
}

std::vector<std::string> chat_rows(const LiveFeed& feed, Session& reader, std::chrono::seconds age,
                                   std::size_t columns, std::size_t most) {
  return chat_rows(feed.chat(), only_speakers_for(feed, reader), reader, age, columns, most);
}

std::vector<std::string> chat_rows(const std::deque<ChatLine>& chat,
                                   const std::string& only_speakers, Session& reader,
                                   std::chrono::seconds age, std::size_t columns,
                                   std::size_t most) {
  const auto oldest = std::chrono::steady_clock::now() - age;
  std::vector<std::string> rows;
  for (auto line = chat.rbegin(); line != chat.rend() && line->time > oldest && rows.size() < most;
       ++line) {
    if (only_speakers.empty()
            ? std::ranges::count(reader.shuns(), line->speaker, &sql::Shun::name) == 0
            : protocol::lists(only_speakers, line->speaker)) {
      const auto more = wrapped('<' + line->speaker + "> " + line->text, columns);
      rows.insert(rows.begin(), more.begin(), more.end());
    }
  }
  rows.erase(rows.begin(), rows.end() - static_cast<long>(std::min(rows.size(), most)));
  return rows;
}

}  // namespace gloam::daemon

#include "daemon/lobby/frame/chat.hpp"

#include <algorithm>

#include "daemon/base/system/text.hpp"

namespace gloam::daemon {

bool is_chat_kept_from_player(const LiveFeed& feed) {
  return feed.is_withheld() && feed.presence() != Presence::over;
}

std::vector<std::string> chat_rows(const LiveFeed& feed, Session& reader, std::chrono::seconds age,
                                   std::size_t columns, std::size_t most) {
  const auto oldest = std::chrono::steady_clock::now() - age;
  // Names are compared, not roles, because a player can watch their own game from a second login.
  const bool is_kept_apart =
      is_chat_kept_from_player(feed) && reader.account() && reader.account()->name == feed.player();
  std::vector<std::string> rows;
  for (auto line = feed.chat().rbegin();
       line != feed.chat().rend() && line->time > oldest && rows.size() < most; ++line) {
    if (is_kept_apart ? line->speaker == feed.player()
                      : std::ranges::count(reader.shuns(), line->speaker, &sql::Shun::name) == 0) {
      const auto more = wrapped('<' + line->speaker + "> " + line->text, columns);
      rows.insert(rows.begin(), more.begin(), more.end());
    }
  }
  rows.erase(rows.begin(), rows.end() - static_cast<long>(std::min(rows.size(), most)));
  return rows;
}

}  // namespace gloam::daemon

#include "daemon/lobby/chat.hpp"

#include <algorithm>

#include "daemon/system/text.hpp"

namespace gloam::daemon {

bool is_chat_kept_from_player(const Stage& stage) {
  return stage.is_withheld() && stage.scene() != Stage::Scene::over;
}

std::vector<std::string> chat_rows(const Stage& stage, Visit& reader, std::chrono::seconds age,
                                   std::size_t columns, std::size_t most) {
  const auto oldest = std::chrono::steady_clock::now() - age;
  // By name and not by seat, because a player can watch their own game from a second login.
  const bool is_kept_apart = is_chat_kept_from_player(stage) && reader.account() &&
                             reader.account()->name == stage.player();
  std::vector<std::string> rows;
  for (auto line = stage.chat().rbegin();
       line != stage.chat().rend() && line->time > oldest && rows.size() < most; ++line) {
    if (is_kept_apart ? line->speaker == stage.player()
                      : std::ranges::count(reader.shuns(), line->speaker, &sql::Shun::name) == 0) {
      const auto more = wrapped('<' + line->speaker + "> " + line->text, columns);
      rows.insert(rows.begin(), more.begin(), more.end());
    }
  }
  rows.erase(rows.begin(), rows.end() - static_cast<long>(std::min(rows.size(), most)));
  return rows;
}

}  // namespace gloam::daemon

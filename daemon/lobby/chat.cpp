#include "daemon/lobby/chat.hpp"

#include <algorithm>

#include "daemon/system/text.hpp"

namespace gloam::daemon {

std::vector<std::string> chat_rows(const Stage& stage, const std::vector<sql::Shun>& shuns,
                                   std::chrono::seconds age, std::size_t columns,
                                   std::size_t most) {
  const auto oldest = std::chrono::steady_clock::now() - age;
  std::vector<std::string> rows;
  for (auto line = stage.chat().rbegin();
       line != stage.chat().rend() && line->time > oldest && rows.size() < most; ++line) {
    if (std::ranges::count(shuns, line->speaker, &sql::Shun::name) == 0) {
      const auto more = wrapped('<' + line->speaker + "> " + line->text, columns);
      rows.insert(rows.begin(), more.begin(), more.end());
    }
  }
  rows.erase(rows.begin(), rows.end() - static_cast<long>(std::min(rows.size(), most)));
  return rows;
}

}  // namespace gloam::daemon

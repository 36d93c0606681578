#include "sql/store/notices.hpp"

namespace gloam::sql {

void send_notice(Connection& database, const Notice& notice) {
  database.run("select pg_notify('gloam_nodes', $1)",
               {static_cast<char>(notice.kind) + notice.subject + ' ' + notice.text});
}

std::vector<Notice> await_notices(Connection& database, std::chrono::milliseconds patience) {
  std::vector<Notice> notices;
  for (const std::string& payload : database.notifications("listen gloam_nodes", patience)) {
    if (const std::size_t space = payload.find(' ', 1); space != std::string::npos) {
      notices.push_back({static_cast<Notice::Kind>(payload.front()), payload.substr(1, space - 1),
                         payload.substr(space + 1)});
    }
  }
  return notices;
}

}  // namespace gloam::sql

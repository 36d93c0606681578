#include "sql/store/nodes/notices.hpp"

namespace gloam::sql {
namespace {

std::vector<Notice> notices_in(const std::vector<std::string>& payloads) {
  std::vector<Notice> notices;
  for (const std::string& payload : payloads) {
    if (const std::size_t space = payload.find(' ', 1); space != std::string::npos) {
      notices.push_back({static_cast<Notice::Kind>(payload.front()), payload.substr(1, space - 1),
                         payload.substr(space + 1)});
    }
  }
  return notices;
}

}  // namespace

void send_notice(Connection& database, const Notice& notice) {
  const std::string payload = static_cast<char>(notice.kind) + notice.subject + ' ' + notice.text;
  if (notice.is_kept()) {
    database.run(R"(
      with expired as (delete from kept_notices where sent_at < now() - interval '7 days')
      insert into kept_notices (payload) values ($1))",
                 {payload});
  }
  database.run("select pg_notify('gloam_nodes', $1)", {payload});
}

std::vector<Notice> await_notices(Connection& database, std::chrono::milliseconds patience) {
  return notices_in(database.notifications("listen gloam_nodes", patience));
}

// The margin is for a notice whose transaction was still open at the node's last report.
std::map<std::int64_t, Notice> recent_kept_notices(Connection& database, std::int64_t node_id) {
  std::map<std::int64_t, Notice> notices;
  for (const Row& row : database.run(R"(
         select id, payload from kept_notices
         where sent_at > coalesce((select seen_at from nodes where id = $1), '-infinity')
                         - interval '5 seconds')",
                                     {node_id})) {
    notices[row.number("id")] = notices_in({row.text("payload")}).at(0);
  }
  return notices;
}

}  // namespace gloam::sql

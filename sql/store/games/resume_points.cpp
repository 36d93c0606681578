#include "sql/store/games/resume_points.hpp"

namespace gloam::sql {

bool is_lease_held(Connection& database, const Lease& lease) {
  return !database
              .run("select from leases where game_id = $1 and token = $2 for key share",
                   {lease.game_id, lease.token})
              .empty();
}

bool save_resume_point(Connection& database, const Lease& lease, std::uint32_t event_count,
                       std::string_view state) {
  return !database
              .run(R"(
    insert into resume_points
    select game_id, $3, $4 from leases where game_id = $1 and token = $2 for key share
    on conflict (game_id) do update set event_count = $3, state = $4 returning true)",
                   {lease.game_id, lease.token, event_count, Binary{state}})
              .empty();
}

std::optional<std::pair<std::uint32_t, std::string>> resume_point_of(Connection& database,
                                                                     std::int64_t game_id,
                                                                     std::uint32_t most_events) {
  const Rows rows = database.run(
      "select event_count, state from resume_points where game_id = $1 and event_count <= $2",
      {game_id, most_events});
  if (rows.empty()) {
    return std::nullopt;
  }
  return std::pair(static_cast<std::uint32_t>(rows.front().number("event_count")),
                   rows.front().bytes("state"));
}

}  // namespace gloam::sql

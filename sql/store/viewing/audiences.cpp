#include "sql/store/viewing/audiences.hpp"

#include <limits>
#include <random>

namespace gloam::sql {

std::int64_t new_reporter() {
  std::random_device device;
  return std::uniform_int_distribution<std::int64_t>(
      1, std::numeric_limits<std::int64_t>::max())(device);
}

void report_attendance(Connection& database, std::int64_t reporter, const Attendance& attendance) {
  Array game_ids;
  Array are_late;
  Array names;
  Array counts;
  for (const auto& [seat, count] : attendance) {
    game_ids.add(seat.first.game.as_signed());
    are_late.add(seat.first.is_late ? 1 : 0);
    names.add(seat.second);
    counts.add(count);
  }
  database.run(R"(
    with forgotten as (
      delete from audiences
      where reporter in (select reporter from audiences
                         where seen_at < now() - interval '1 minute' and reporter <> $1
                         for update skip locked)
    )
    insert into audiences (reporter, game_ids, are_late, names, counts) values ($1, $2, $3, $4, $5)
    on conflict (reporter) do update
    set seen_at = now(), game_ids = $2, are_late = $3, names = $4, counts = $5)",
               {reporter, game_ids, are_late, names, counts});
}

Crowds crowds_elsewhere(Connection& database, std::int64_t reporter) {
  Crowds crowds;
  for (const Row& row : database.run(R"(
         select seat.* from audiences,
                unnest(game_ids, are_late, names, counts) as seat (game_id, is_late, name, count)
         where reporter <> $1 and seen_at > now() - interval '5 seconds')",
                                     {reporter})) {
    Crowd& crowd = crowds[{LiveId::from_signed(row.number("game_id")), row.flag("is_late")}];
    const auto count = static_cast<std::size_t>(row.number("count"));
    crowd.count += count;
    if (std::string name = row.text("name"); name.empty()) {
      crowd.visitors += count;
    } else {
      crowd.names.insert(std::move(name));
    }
  }
  return crowds;
}

}  // namespace gloam::sql

#include "sql/store/games/retention.hpp"

#include <algorithm>

namespace gloam::sql {
namespace {

// PostgreSQL's timestamps have a limited range, so the number of days is capped.
std::int64_t days_in_calendar(std::int64_t days) { return std::min<std::int64_t>(days, 1'000'000); }

}  // namespace

std::int64_t remove_old_practice_games(Connection& database, std::int64_t days, int most) {
  return database
      .run("select remove_practice_games(now() - make_interval(days => $1), $2) as count",
           {days_in_calendar(days), most})
      .front()
      .number("count");
}

std::int64_t remove_practice_games_of(Connection& database, const Account& account) {
  return database
      .run(R"(
    select remove_games(array(
      select g from games g
      where account_id = $1 and is_practice_slot(slot) and verdict <> 'pending'
        and not ranked and tournament_id is null
      for update skip locked)) as count)",
           {account.id})
      .front()
      .number("count");
}

// A game's rows in the other tables, its story above all, are taken to need 8 KiB.
StoredBytes bytes_stored_by(Connection& database, const Account& account) {
  const Rows rows = database.run(R"(
    select coalesce(sum(bytes), 0)::bigint as total,
           coalesce(sum(bytes) filter (where is_practice_slot(slot)), 0)::bigint as practice
    from (select slot, 8192 + pg_column_size(packed_log) + pg_column_size(dump) as bytes
          from games join game_records on game_id = id where account_id = $1) as ended)",
                                 {account.id});
  return {.total = rows.front().number("total"), .practice = rows.front().number("practice")};
}

std::int64_t remove_unused_engines(Connection& database, std::int64_t days, int most) {
  return std::ssize(database.run(R"(
    delete from engines
    where id in (select id from engines
                 where added_at < now() - make_interval(days => $1)
                   and id not in (select id from engines_in_use)
                 order by id limit $2 for update skip locked)
    returning id)",
                                 {days_in_calendar(days), most}));
}

bool was_game_removed(Connection& database, std::int64_t id) {
  return !database.run("select from removed_games where id = $1", {id}).empty();
}

std::string why_no_game(Connection& database, std::int64_t id) {
  return was_game_removed(database, id)
             ? "game " + std::to_string(id) + " was a practice game, and has been removed"
             : "there is no game " + std::to_string(id);
}

}  // namespace gloam::sql

#include "sql/store/viewing/watching.hpp"

#include <algorithm>

#include "game/protocol/replay/packed_log.hpp"

namespace gloam::sql {
namespace {

PublicGames to_public_games(const Rows& rows) {
  PublicGames games;
  for (const Row& row : rows) {
    games.push_back({.id = LiveId::from_signed(row.number("id")),
                     .account_id = row.number("account_id"),
                     .player = row.text("player"),
                     .mode = row.text("mode"),
                     .status = from_json(row.text("status")),
                     .idle_seconds = row.number("idle_seconds"),
                     .drama = row.number("drama"),
                     .delayed_by = row.text("delayed_by"),
                     .delay = std::chrono::seconds(row.number("delay_seconds"))});
  }
  return games;
}

std::string packed_events_after(const std::string& packed_log, std::size_t event_count) {
  const protocol::Log log = protocol::unpack_log(packed_log);
  return protocol::encode_events(std::span(log).subspan(std::min(event_count, log.size())));
}

}  // namespace

std::int64_t count_public_games(Connection& database) {
  return database.run("select count(*) from games_on_show").front().number("count");
}

PublicGames public_games(Connection& database, int most, std::int64_t skipped) {
  return to_public_games(database.run(
      "select * from games_on_show order by drama desc, id limit $1 offset $2", {most, skipped}));
}

PublicGames games_and_rivals(Connection& database, std::span<const LiveId> game_ids,
                             int most_rivals) {
  Array ids;
  for (const LiveId& id : game_ids) {
    ids.add(id.as_signed());
  }
  return to_public_games(database.run(R"(
    select * from games_on_show
    order by array_position($1::bigint[], id) nulls last, drama desc, id limit $2)",
                                      {ids, game_ids.size() + most_rivals}));
}

PublicGames public_games_of(Connection& database, std::span<const std::int64_t> account_ids) {
  return to_public_games(
      database.run(R"(
    select distinct on (account_id) *
    from (select id, account_id, player, mode, status, moved_at, idle_seconds, drama, delay_seconds,
                 delayed_by
          from games_on_show
          where id in (select id from games where account_id = any ($1::bigint[]) and ended_at is null)
             or ((id < 0 or delayed_by <> '') and account_id = any ($1))
          union all
          select id, s.account_id, player, mode, status, moved_at, idle_seconds, drama, delay_seconds,
                 delayed_by
          from seats s join games_on_show on id = game_id
          where s.account_id = any ($1) and s.node_id is not null and seat > 0) shown
    order by account_id, moved_at desc)",
                   {Array(std::vector(account_ids.begin(), account_ids.end()))}));
}

std::vector<LogNews> news_after(Connection& database, std::span<const LogPosition> places) {
  Array ids;
  Array counts;
  Array endings;
  for (const LogPosition& place : places) {
    ids.add(place.game_id);
    counts.add(place.event_count);
    endings.add(place.has_ending ? 1 : 0);
  }
  const Rows rows = database.run(R"(
    select w.id is not null as is_watchable, w.delay_seconds, l.game_id is null as has_ended,
           l.node_id in (select id from live_nodes) as is_live,
           case when l.event_count > f.event_count then
             (select string_agg(c.events, '' order by c.first_event) from log_chunks c
              where c.game_id = f.game_id and c.first_event >= f.event_count) end as events,
           case when l.game_id is null and not f.has_ending then
             (select r.packed_log from game_records r where r.game_id = f.game_id) end as packed_log
    from unnest($1::bigint[], $2::integer[], $3::boolean[]) with ordinality
           as f (game_id, event_count, has_ending, place)
    left join lateral (select * from watchable_games where id = f.game_id limit 1) w on true
    left join leases l on l.game_id = f.game_id
    order by f.place)",
                                 {ids, counts, endings});
  std::vector<LogNews> news;
  for (const Row& row : rows) {
    const std::string packed_log = row.bytes("packed_log");
    const std::uint32_t known = places[news.size()].event_count;
    news.push_back({.access = {.is_watchable = row.flag("is_watchable")},
                    .is_live = row.flag("is_live"),
                    .has_ended = row.flag("has_ended"),
                    .encoded_events = packed_log.empty() ? row.bytes("events")
                                                         : packed_events_after(packed_log, known)});
    if (!row.text("delay_seconds").empty()) {
      news.back().access.delay = std::chrono::seconds(row.number("delay_seconds"));
    }
  }
  return news;
}

}  // namespace gloam::sql

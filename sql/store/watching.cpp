#include "sql/store/watching.hpp"

#include <algorithm>

#include "game/protocol/replay/packed_log.hpp"

namespace gloam::sql {
namespace {

GamesOnShow to_games_on_show(const Rows& rows) {
  GamesOnShow games;
  for (const Row& row : rows) {
    games.push_back({.id = row.number("id"),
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

Array array_of_watched(std::span<const std::int64_t> ids) {
  Array array;
  for (const std::int64_t id : ids) {
    array.add(id);
  }
  return array;
}

std::string packed_events_after(const std::string& packed_log, std::size_t event_count) {
  const protocol::Log log = protocol::unpack_log(packed_log);
  return protocol::encode_events(std::span(log).subspan(std::min(event_count, log.size())));
}

std::vector<LogNews> ask_for_log_news(Connection& database, Statement statement,
                                      std::span<const LogPlace> places) {
  Array ids;
  Array counts;
  Array endings;
  for (const LogPlace& place : places) {
    ids.add(place.game_id);
    counts.add(place.event_count);
    endings.add(place.has_ending ? 1 : 0);
  }
  const Rows rows = database.run(statement, {ids, counts, endings});
  std::vector<LogNews> news;
  for (const Row& row : rows) {
    const std::string packed_log = row.bytes("packed_log");
    const std::uint32_t known = places[news.size()].event_count;
    news.push_back({.is_watchable = row.flag("is_watchable"),
                    .is_live = row.flag("is_live"),
                    .has_ended = row.flag("has_ended"),
                    .encoded_events = packed_log.empty() ? row.bytes("events")
                                                         : packed_events_after(packed_log, known),
                    .delay = std::chrono::seconds(row.number("delay_seconds"))});
  }
  return news;
}

}  // namespace

std::int64_t count_games_on_show(Connection& database) {
  return database.run("select count(*) from games_on_show").front().number("count");
}

GamesOnShow games_on_show(Connection& database, int most, std::int64_t skipped) {
  return to_games_on_show(database.run(
      "select * from games_on_show order by drama desc, id limit $1 offset $2", {most, skipped}));
}

GamesOnShow games_and_rivals(Connection& database, std::span<const std::int64_t> game_ids,
                             int most_rivals) {
  return to_games_on_show(
      database.run(R"(
    select * from games_on_show
    order by array_position($1::bigint[], id) nulls last, drama desc, id limit $2)",
                   {array_of_watched(game_ids), game_ids.size() + most_rivals}));
}

GamesOnShow games_on_show_of(Connection& database, std::span<const std::int64_t> account_ids) {
  return to_games_on_show(database.run(R"(
    select distinct on (account_id) * from games_on_show
    where id in (select id from games where account_id = any ($1::bigint[]) and ended_at is null)
       or ((id < 0 or delayed_by <> '') and account_id = any ($1))
    order by account_id, moved_at desc)",
                                       {array_of_watched(account_ids)}));
}

std::vector<LogNews> news_after(Connection& database, std::span<const LogPlace> places) {
  return ask_for_log_news(database, R"(
    select w.id is not null as is_watchable, w.delay_seconds,
           w.id is not null and l.game_id is null as has_ended,
           l.node_id in (select id from live_nodes) as is_live,
           case when l.event_count > f.event_count then
             (select string_agg(c.events, '' order by c.first_event) from log_chunks c
              where c.game_id = w.id and c.first_event >= f.event_count) end as events,
           case when l.game_id is null and not f.has_ending then
             (select r.packed_log from game_records r where r.game_id = w.id) end as packed_log
    from unnest($1::bigint[], $2::integer[], $3::boolean[]) with ordinality
           as f (game_id, event_count, has_ending, place)
    left join lateral (select * from watchable_games where id = f.game_id limit 1) w on true
    left join leases l on l.game_id = w.id
    order by f.place)",
                          places);
}

std::vector<LogNews> all_news_after(Connection& database, std::span<const LogPlace> places) {
  return ask_for_log_news(database, R"(
    select true as is_watchable, 0 as delay_seconds, l.game_id is null as has_ended,
           l.node_id in (select id from live_nodes) as is_live,
           case when l.event_count > f.event_count then
             (select string_agg(c.events, '' order by c.first_event) from log_chunks c
              where c.game_id = f.game_id and c.first_event >= f.event_count) end as events,
           case when l.game_id is null and not f.has_ending then
             (select r.packed_log from game_records r where r.game_id = f.game_id) end as packed_log
    from unnest($1::bigint[], $2::integer[], $3::boolean[]) with ordinality
           as f (game_id, event_count, has_ending, place)
    left join leases l on l.game_id = f.game_id
    order by f.place)",
                          places);
}

}  // namespace gloam::sql

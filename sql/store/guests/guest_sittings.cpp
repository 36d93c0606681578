#include "sql/store/guests/guest_sittings.hpp"

#include "sql/store/nodes/notices.hpp"

namespace gloam::sql {

bool has_open_sitting(Connection& database, std::int64_t account_id, const std::string& game) {
  return !database
              .run(
                  "select from guest_sittings where account_id = $1 and game = $2 and ended_at is "
                  "null",
                  {account_id, game})
              .empty();
}

std::int64_t sittings_in_last_hour(Connection& database, std::int64_t account_id) {
  return database
      .run(R"(
    select count(*) from guest_sittings
    where account_id = $1 and started_at > now() - interval '1 hour' and imported_as is null)",
           {account_id})
      .front()
      .number("count");
}

std::int64_t stranded_sitting(Connection& database, std::int64_t account_id,
                              const std::string& game, std::int64_t node_id) {
  return database
      .run(R"(
    select max(id) as id from guest_sittings
    where account_id = $1 and game = $2 and ended_at is null
      and node_id <> $3 and node_id not in (select id from live_nodes))",
           {account_id, game, node_id})
      .front()
      .number("id");
}

void end_stranded_sitting(Connection& database, std::int64_t account_id, const std::string& game,
                          std::int64_t node_id, std::int64_t stranded_id) {
  database.run(R"(
    with ended as (
      update guest_sittings set ended_at = now()
      where account_id = $1 and game = $2 and ended_at is null
        and (node_id = $3 or id = $4 and node_id not in (select id from live_nodes))
      returning id
    )
    delete from guest_screens where sitting_id in (table ended))",
               {account_id, game, node_id, stranded_id});
}

std::vector<OpenSitting> open_sittings_at(Connection& database, std::int64_t node_id) {
  std::vector<OpenSitting> sittings;
  for (const Row& row : database.run("select id, account_id, game from guest_sittings where "
                                     "ended_at is null and node_id = $1",
                                     {node_id})) {
    sittings.push_back({row.number("id"), row.number("account_id"), row.text("game")});
  }
  return sittings;
}

std::optional<SittingClaim> begin_sitting(Connection& database, std::int64_t account_id,
                                          const std::string& game, std::int64_t node_id) {
  const Rows begun = database.run(R"(
    with begun as (
      insert into guest_sittings (account_id, game, node_id) values ($1, $2, $3)
      on conflict do nothing returning id, token
    ), shown as (
      insert into guest_screens select id, 0, '', true, now() from begun
      on conflict (sitting_id) do update set version = 0, screen = ''
    )
    table begun)",
                                  {account_id, game, node_id});
  if (begun.empty()) {
    return std::nullopt;
  }
  return SittingClaim{begun.front().number("id"), begun.front().text("token")};
}

bool end_sitting(Connection& database, const SittingClaim& claim) {
  return !database
              .run(R"(
    with ended as (
      update guest_sittings set ended_at = now()
      where id = $1 and token = $2 and ended_at is null returning id
    ), hidden as (
      delete from guest_screens where sitting_id in (table ended)
    )
    table ended)",
                   {claim.id, claim.token})
              .empty();
}

bool ask_to_hang_up(Connection& database, std::int64_t account_id, const std::string& game,
                    std::int64_t spared_node) {
  const Rows open = database.run(R"(
    select id from guest_sittings
    where account_id = $1 and game = $2 and ended_at is null
      and node_id in (select id from live_nodes where id <> $3))",
                                 {account_id, game, spared_node});
  for (const Row& row : open) {
    send_notice(database, {Notice::Kind::hang_up, row.text("id")});
  }
  return !open.empty();
}

void save_shown_screens(Connection& database, std::span<const ShownScreen> screens) {
  Array ids;
  Array versions;
  Array cells;
  Array are_attended;
  Array idle_seconds;
  for (const ShownScreen& screen : screens) {
    ids.add(screen.sitting_id);
    versions.add(screen.version);
    cells.add(Binary{screen.cells});
    are_attended.add(screen.is_attended ? 1 : 0);
    idle_seconds.add(screen.idle_seconds);
  }
  database.run(R"(
    insert into guest_screens
    select n.id, version, screen, is_attended, now() - interval '1 second' * idle
    from unnest($1::bigint[], $2::bigint[], $3::bytea[], $4::boolean[], $5::bigint[])
           as n (id, version, screen, is_attended, idle)
    join guest_sittings s on s.id = n.id and s.ended_at is null
    on conflict (sitting_id) do update
    set (version, screen, is_attended, moved_at) =
          (excluded.version, excluded.screen, excluded.is_attended, excluded.moved_at))",
               {ids, versions, cells, are_attended, idle_seconds});
}

std::vector<std::int64_t> ended_sittings(Connection& database,
                                         const std::vector<std::int64_t>& ids) {
  return numbers_in(
      database.run("select id from guest_sittings where id = any ($1) and ended_at is not null",
                   {Array(ids)}),
      "id");
}

GameList live_guest_games(Connection& database) {
  GameList games;
  for (const Row& row : database.run(R"(
         select id, player, game, status, floor(extract(epoch from started_at))::bigint as started
         from guests_in_play where node_id in (select id from live_nodes) order by id desc)")) {
    games.push_back({.id = row.number("id"),
                     .player = row.text("player"),
                     .mode = row.text("game"),
                     .state = "live",
                     .started_at = row.number("started"),
                     .facts = {{"place", from_json(row.text("status")).text("place")}},
                     .verdict = "reported"});
  }
  return games;
}

std::vector<ScreenNews> screen_news(Connection& database, std::span<const ShownScreen> known) {
  Array ids;
  Array versions;
  for (const ShownScreen& screen : known) {
    ids.add(screen.sitting_id);
    versions.add(screen.version);
  }
  std::vector<ScreenNews> news;
  for (const Row& row : database.run(R"(
         select a.id is not null as is_watchable, s.ended_at is not null as has_ended, g.title,
                v.is_attended and s.node_id in (select id from live_nodes) as is_attended, v.version,
                case when v.version <> k.version then v.screen end as screen
         from unnest($1::bigint[], $2::bigint[]) with ordinality as k (id, version, place)
         left join guest_sittings s on s.id = k.id
         left join guest_games g on g.name = s.game
         left join accounts a on a.id = s.account_id and not a.refuses_watchers
                                 and not a.is_deleted and a.ban_reason = ''
         left join guest_screens v on v.sitting_id = s.id and a.id is not null
         order by k.place)",
                                     {ids, versions})) {
    news.push_back({row.flag("is_watchable"), row.flag("has_ended"), row.flag("is_attended"),
                    row.text("title"), row.number("version"), row.bytes("screen")});
  }
  return news;
}

}  // namespace gloam::sql

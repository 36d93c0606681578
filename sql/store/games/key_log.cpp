#include "sql/store/games/key_log.hpp"

#include "game/protocol/replay/packed_log.hpp"
#include "game/protocol/replay/play_time.hpp"
#include "sql/store/games/ledger_games.hpp"
#include "sql/store/games/parties.hpp"

namespace gloam::sql {

// By default PostgreSQL plans the append anew each time, which costs more than running it. The one
// generic plan must suit a table of any size.
Connection appending_connection(const std::string& url) {
  return Connection(url, "set plan_cache_mode = force_generic_plan; set enable_seqscan = off");
}

std::vector<Lease> append_events(Connection& database, std::span<const Append> appends) {
  Array ids;
  Array tokens;
  Array firsts;
  Array ends;
  Array events;
  for (const Append& append : appends) {
    ids.add(append.lease.game_id);
    tokens.add(append.lease.token);
    firsts.add(append.first_event);
    ends.add(append.first_event + append.event_count);
    events.add(Binary{append.encoded_events});
  }
  // Updating the lease's row is the fence: it waits for a takeover, and then sees the new token.
  const Rows rows = database.run(R"(
    with held as (
      update leases l set event_count = b.end_event
      from unnest($1::bigint[], $2::bigint[], $3::integer[], $4::integer[], $5::bytea[])
             as b (game_id, token, first_event, end_event, events)
      where l.game_id = any ($1) and l.game_id = b.game_id and l.token = b.token
        and l.event_count in (b.first_event, b.end_event)
      returning b.*
    ), stored as (
      insert into log_chunks select game_id, first_event, events from held
      on conflict do nothing
    )
    select game_id, token from held)",
                                 {ids, tokens, firsts, ends, events});
  std::vector<Lease> held;
  for (const Row& row : rows) {
    held.push_back({row.number("game_id"), row.number("token")});
  }
  return held;
}

std::optional<protocol::Log> unrank_game(Connection& database, const Append& append) {
  Transaction transaction(database);
  const protocol::Log events = protocol::decode_events(append.encoded_events);
  const std::span one(&append, 1);
  auto news = append.lease.is_for_seat()             ? append_for_seats(database, one).at(0)
              : append_events(database, one).empty() ? std::nullopt
                                                     : std::optional(events);
  if (news && news->size() >= events.size() &&
      std::equal(events.begin(), events.end(), news->begin())) {
    database.run("update games set ranked = false, retired = false where id = $1",
                 {append.lease.game_id});
    enter_voids(database, append.lease.game_id, events);
  }
  transaction.commit();
  return news;
}

std::string read_unfinished_log(Connection& database, std::int64_t game_id) {
  return database
      .run(R"(select string_agg(events, '' order by first_event) as log
              from log_chunks where game_id = $1)",
           {game_id})
      .front()
      .bytes("log");
}

bool end_game(Connection& database, const Lease& lease, const protocol::Ending& ending) {
  const std::int64_t id = lease.game_id;
  Transaction transaction(database);
  if (database
          .run("delete from leases where game_id = $1 and token = $2 returning true",
               {id, lease.token})
          .empty()) {
    // An earlier try may have ended it on the primary alone. Locking a row makes this commit one
    // that waits for the standby.
    const bool has_ended =
        !database
             .run("select from games where id = $1 and ended_at is not null for key share", {id})
             .empty();
    transaction.commit();
    return has_ended;
  }
  const protocol::Log log = protocol::decode_events(read_unfinished_log(database, id));
  const std::string packed_log = protocol::pack_log(log);
  const protocol::Fields& result = ending.result;
  database.run(R"(
    with record as (insert into game_records values ($1, $2, $3)),
         chunks as (delete from log_chunks where game_id = $1),
         progress as (delete from game_progress where game_id = $1),
         job as (insert into verification_jobs (game_id) values ($1))
    update games
    set ended_at = now(), score = $4, turns = $5, keys = $6, depth = $7, play_seconds = $9,
        details = $8::jsonb - array['score', 'turns', 'keys', 'depth']
    where id = $1)",
               {id, Binary{packed_log}, ending.dump, result.number("score"), result.number("turns"),
                result.number("keys"), result.number("depth"), to_json(result),
                protocol::seconds_played(log, result.number("keys"))});
  database.run("notify gloam_jobs");
  enter_result(database, id, result, log);
  transaction.commit();
  return true;
}

}  // namespace gloam::sql

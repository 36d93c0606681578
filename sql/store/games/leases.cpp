#include "sql/store/games/leases.hpp"

#include "game/protocol/ledger/game_entries.hpp"
#include "sql/store/games/game_lists.hpp"
#include "sql/store/games/key_log.hpp"
#include "sql/store/games/parties.hpp"
#include "sql/store/ledger/ledger.hpp"
#include "sql/store/nodes/notices.hpp"

namespace gloam::sql {

std::optional<std::int64_t> add_game(Connection& database, const Account& account,
                                     protocol::Setup setup, const EngineEntry& engine,
                                     const protocol::Log& first_events, bool is_mode_ranked,
                                     const std::optional<TournamentAdmission>& entering,
                                     const std::vector<Account>& party) {
  // The id comes first, because the commitment covers it.
  setup.id = database.run("select nextval(pg_get_serial_sequence('games', 'id')) as id")
                 .front()
                 .number("id");
  const protocol::Commitments commitments = protocol::commit_to(setup);
  const bool is_practice =
      !setup.seed_text.empty() || count_events(first_events, protocol::EventKind::fork) > 0;
  const std::string slot = entering         ? entering->slot
                           : !party.empty() ? slot_of_party(setup.mode, party, is_practice)
                           : is_practice    ? practice_slot
                                            : setup.mode;
  const bool is_ranked = is_mode_ranked && !is_practice;
  Transaction transaction(database);
  const Rows added = database.run(
      R"(
    with game as (
      insert into games (id, account_id, mode, slot, ranked, ruleset, version, engine_hash,
                         source_commit, world_commitment, action_commitment, tournament_id)
      values ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, nullif($17::bigint, 0))
      on conflict (account_id, slot) where ended_at is null do nothing
      returning id
    ), seed as (
      insert into game_seeds select id, $12, $13, $14 from game
    ), played as (
      insert into played_names select id, $18 from game
    ), progress as (
      insert into game_progress (game_id) select id from game
    ), events as (
      insert into log_chunks select id, 0, $15 from game where $16 > 0
    )
    insert into leases (game_id, event_count) select id, $16 from game returning game_id)",
      {setup.id, account.id, setup.mode, slot, is_ranked, setup.ruleset, engine.version,
       engine.binary_hash, engine.source_commit, commitments.world, commitments.action,
       Binary{protocol::view(setup.seed.world)}, Binary{protocol::view(setup.seed.action)},
       Binary{setup.seed_text}, Binary{protocol::encode_events(first_events)}, first_events.size(),
       entering ? entering->tournament_id : 0, setup.player});
  if (added.empty()) {
    return std::nullopt;
  }
  protocol::Fields start = protocol::start_entry_fields(setup);
  if (!party.empty()) {
    start.set("members", add_seats(database, setup.id, party));
  }
  if (entering) {
    start.set("tournament", entering->tournament);
    append_entry(database, "start", start, entering->check);
  } else if (is_ranked) {
    append_entry(database, "start", start);
  }
  transaction.commit();
  return setup.id;
}

std::optional<HeldGame> take_lease(Connection& database, std::int64_t game_id,
                                   std::int64_t node_id) {
  // The update waits for an append that is under way, so the log read after it is whole.
  Transaction transaction(database);
  const Rows taken = database.run(R"(
    update leases set token = token + 1, node_id = $2 where game_id = $1
    returning token, (select shown_events from game_progress where game_id = $1))",
                                  {game_id, node_id});
  if (taken.empty()) {
    return std::nullopt;
  }
  HeldGame held{.lease = {game_id, taken.front().number("token")},
                .encoded_log = read_unfinished_log(database, game_id),
                .shown_events = static_cast<std::uint32_t>(taken.front().number("shown_events"))};
  send_notice(database, {Notice::Kind::lease_taken, std::to_string(game_id),
                         std::to_string(held.lease.token)});
  transaction.commit();
  return held;
}

void release_lease(Connection& database, const Lease& lease) {
  if (lease.is_for_seat()) {
    release_seat(database, lease);
    return;
  }
  database.run("update leases set node_id = null where game_id = $1 and token = $2",
               {lease.game_id, lease.token});
}

void save_progress(Connection& database, std::span<const Progress> games) {
  Array ids;
  Array tokens;
  Array shown;
  Array statuses;
  for (const Progress& game : games) {
    ids.add(game.lease.game_id);
    tokens.add(game.lease.token);
    shown.add(game.shown_events);
    statuses.add(to_json(game.status));
  }
  database.run(R"(
    update game_progress p set shown_events = b.shown_events, status = b.status
    from unnest($1::bigint[], $2::bigint[], $3::integer[], $4::jsonb[])
           as b (game_id, token, shown_events, status)
    join leases using (game_id, token)
    where p.game_id = b.game_id and p.shown_events <= b.shown_events)",
               {ids, tokens, shown, statuses});
}

std::optional<StrandedGame> next_stranded_game(Connection& database, GameKinds kinds) {
  const Rows rows = database.run(R"(
    select game_id, token, event_count from leases
    where node_id is not null and node_id not in (select id from live_nodes)
      and event_count > examined_events
      and $1 in (0, 1 + (select mode in (select name from guest_games)
                         from games where id = game_id)::integer)
    order by random() limit 1)",
                                 {static_cast<int>(kinds)});
  if (rows.empty()) {
    return std::nullopt;
  }
  const Row& row = rows.front();
  return StrandedGame{.lease = {row.number("game_id"), row.number("token")},
                      .event_count = static_cast<std::uint32_t>(row.number("event_count"))};
}

void mark_examined(Connection& database, const StrandedGame& game) {
  database.run("update leases set examined_events = $2 where game_id = $1",
               {game.lease.game_id, game.event_count});
}

std::int64_t add_node(Connection& database) {
  database.run("delete from nodes where seen_at < now() - interval '1 day'");
  return database.run("insert into nodes (backend_pid) values (pg_backend_pid()) returning id")
      .front()
      .number("id");
}

void report_node_alive(Connection& database, std::int64_t node_id) {
  database.run(R"(
    insert into nodes (id, backend_pid) overriding system value values ($1, pg_backend_pid())
    on conflict (id) do update set seen_at = now(), backend_pid = excluded.backend_pid)",
               {node_id});
}

}  // namespace gloam::sql

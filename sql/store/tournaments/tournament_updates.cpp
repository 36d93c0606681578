#include "sql/store/tournaments/tournament_updates.hpp"

#include "sql/store/games/key_log.hpp"
#include "sql/store/nodes/notices.hpp"

namespace gloam::sql {

bool add_tournament(Connection& database, const TournamentTerms& terms,
                    const std::string& organiser, const std::optional<SharedSecret>& shared) {
  const Rows added =
      database.run(R"(
    insert into tournaments (name, organiser, shares_seed, secret_commitment,
                             rules_text, starts_at, ends_at, commentators)
    values ($1, $2, $3, $4, '', now(), now(), '{}')
    on conflict (name) do nothing returning id)",
                   {terms.name, organiser, shared.has_value(), shared ? shared->commitment : ""});
  if (added.empty()) {
    return false;
  }
  if (shared) {
    database.run("insert into tournament_secrets values ($1, $2)",
                 {added.front().number("id"), Binary{protocol::view(shared->secret)}});
  }
  save_terms(database, terms);
  return true;
}

void save_terms(Connection& database, const TournamentTerms& terms) {
  Array commentators;
  for (const std::string& name : terms.commentators) {
    commentators.add(name);
  }
  database.run(R"(
    update tournaments
    set rules_text = $2, starts_at = to_timestamp($3), ends_at = to_timestamp($4),
        commentators = array(select lower(name collate "C") from unnest($5::text[]) name),
        screen_delay_seconds = nullif($6::integer, -1)
    where name = $1)",
               {terms.name, terms.rules_text, terms.starts_at, terms.ends_at, commentators,
                terms.screen_delay_seconds.value_or(-1)});
}

void lock_tournament(Connection& database, const std::string& name) {
  database.run(R"(select from tournaments where name = lower($1 collate "C") for no key update)",
               {name});
}

protocol::Bytes32 secret_of(Connection& database, const TournamentRow& tournament) {
  return protocol::to_bytes32(
      database
          .run("select secret from tournament_secrets where tournament_id = $1", {tournament.id})
          .at(0)
          .bytes("secret"));
}

void mark_tournament_step(Connection& database, const TournamentRow& tournament,
                          TournamentStep passage) {
  database.run(R"(
    update tournaments
    set opened_at = case when $2 then now() else opened_at end,
        stopped_at = case when $3 then now() else stopped_at end,
        closed_at = case when $4 then now() else closed_at end
    where id = $1)",
               {tournament.id, passage == TournamentStep::opened,
                passage == TournamentStep::stopped, passage == TournamentStep::closed});
}

std::vector<std::string> tournaments_needing_update(Connection& database) {
  std::vector<std::string> names;
  for (const Row& row : database.run(R"(
    select name from tournaments t
    where phase_of(t) = 'closing' or (phase_of(t) = 'running' and opened_at is null)
       or edition <> tournament_edition(t)
    order by ends_at)")) {
    names.push_back(row.text("name"));
  }
  return names;
}

std::string edition_of(Connection& database, const TournamentRow& tournament) {
  return database
      .run("select tournament_edition(t) as edition from tournaments t where id = $1",
           {tournament.id})
      .at(0)
      .text("edition");
}

void save_standings(Connection& database, const TournamentRow& tournament,
                    const std::string& edition, const std::string& json, std::int64_t entrants) {
  database.run("update tournaments set edition = $2, standings = $3, entrants = $4 where id = $1",
               {tournament.id, edition, json, entrants});
}

std::map<std::int64_t, VerifiedResult> verified_results(Connection& database,
                                                        const TournamentRow& tournament,
                                                        bool wants_milestones) {
  std::map<std::int64_t, VerifiedResult> results;
  for (const Row& row : database.run(R"(
    select id, play_seconds,
           details || jsonb_build_object('score', score::text, 'turns', turns::text,
                                         'keys', keys::text, 'depth', depth::text) as result
    from games where tournament_id = $1 and verdict in ('verified', 'struck'))",
                                     {tournament.id})) {
    results[row.number("id")] = {from_json(row.text("result")), row.number("play_seconds")};
  }
  if (!wants_milestones) {
    return results;
  }
  for (const Row& row : database.run(R"(
    select m.* from milestones m join games g on g.id = m.game_id
    where tournament_id = $1 order by game_id, number)",
                                     {tournament.id})) {
    if (const auto game = results.find(row.number("game_id")); game != results.end()) {
      game->second.milestones.push_back(
          {row.text("kind"), row.text("text"), row.number("turn"), row.number("event")});
    }
  }
  return results;
}

OpenGames open_games_of(Connection& database, const TournamentRow& tournament) {
  OpenGames games;
  for (const Row& row : database.run(R"(
    select id, ended_at is null as is_unfinished from games
    where tournament_id = $1 and verdict = 'pending' order by id)",
                                     {tournament.id})) {
    ++games.count;
    if (row.flag("is_unfinished")) {
      games.unfinished.push_back(row.number("id"));
    }
  }
  return games;
}

std::optional<HeldGame> call_off_game(Connection& database, std::int64_t game_id,
                                      const std::string& reason) {
  const protocol::Log forced_end{{.kind = protocol::EventKind::forced_end, .data = reason}};
  Transaction transaction(database);
  const Rows taken = database.run(
      "update leases set token = token + 1, node_id = null where game_id = $1 returning token",
      {game_id});
  if (taken.empty()) {
    return std::nullopt;
  }
  // An earlier attempt may have logged the forced end already.
  database.run(R"(
    with grown as (
      update leases l set event_count = event_count + 1
      where game_id = $1
        and not exists (select from log_chunks
                        where game_id = $1 and first_event = l.event_count - 1 and events = $2)
      returning event_count
    )
    insert into log_chunks select $1, event_count - 1, $2 from grown)",
               {game_id, Binary{protocol::encode_events(forced_end)}});
  HeldGame held{.lease = {game_id, taken.front().number("token")},
                .encoded_log = read_unfinished_log(database, game_id)};
  send_notice(database, {Notice::Kind::called_off, std::to_string(game_id),
                         std::to_string(held.lease.token)});
  transaction.commit();
  return held;
}

std::int64_t creation_time_of(Connection& database, const Account& account) {
  return database
      .run(
          "select floor(extract(epoch from created_at))::bigint as time from accounts where id = "
          "$1",
          {account.id})
      .at(0)
      .number("time");
}

std::int64_t count_joinings(Connection& database, const TournamentRow& tournament,
                            const Account& account) {
  return database
      .run(R"(select count(*) from ledger
              where tournament = $1 and kind = 'join' and lower(fields ->> 'player') = any (names_of($2)))",
           {tournament.name, account.id})
      .at(0)
      .number("count");
}

bool has_ruled_in(Connection& database, const TournamentRow& tournament, const Account& account) {
  return !database
              .run(R"(select from ledger
                      where tournament = $1 and kind in ('disqualify', 'strike')
                        and lower(fields ->> 'actor') = any (names_of($2)))",
                   {tournament.name, account.id})
              .empty();
}

}  // namespace gloam::sql

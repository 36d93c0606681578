#include "sql/store/games/game_lists.hpp"

#include <algorithm>
#include <ctime>

#include "game/protocol/wire/messages.hpp"
#include "sql/store/games/withholding.hpp"

namespace gloam::sql {
namespace {

GameSummary to_summary(const Row& row, bool is_for_its_player = false) {
  GameSummary game{.id = row.number("id"),
                   .player = row.text("player"),
                   .by_bot = row.flag("by_bot"),
                   .refuses_watchers = row.flag("refuses_watchers"),
                   .mode = row.text("mode"),
                   .slot = row.text("slot"),
                   .ranked = row.flag("ranked"),
                   .ruleset = row.text("ruleset"),
                   .version = row.text("version"),
                   .engine_hash = row.text("engine_hash"),
                   .source_commit = row.text("source_commit"),
                   .commitments = {.world = row.text("world_commitment"),
                                   .action = row.text("action_commitment")},
                   .state = row.text("state"),
                   .revealed = row.flag("revealed"),
                   .is_withheld = row.flag("withheld"),
                   .was_restored = row.flag("restored"),
                   .started_at = row.number("started_at"),
                   .ended_at = row.number("ended_at"),
                   .play_seconds = row.number("play_seconds"),
                   .facts = from_json(row.text("details")),
                   .verdict = row.text("verdict"),
                   .verdict_reason = row.text("verdict_reason"),
                   .members = protocol::split_words(row.text("members"))};
  if (game.has_ended()) {
    // The columns that lists are sorted by are the claim that the verifier checks.
    for (const char* const column : {"score", "turns", "keys", "depth"}) {
      game.facts.set(column, row.number(column));
    }
  }
  // Every list and page gets its games here, so none can reveal a secret dungeon by mistake.
  if (game.is_withheld) {
    game.facts = public_facts(game.facts);
    game.verdict_reason.clear();
  }
  if (game.is_private() && !is_for_its_player) {
    game.facts = {};
    game.state = "saved";
  }
  return game;
}

GameList to_summaries(const Rows& rows, bool is_for_its_player = false) {
  GameList games;
  for (const Row& row : rows) {
    games.push_back(to_summary(row, is_for_its_player));
  }
  return games;
}

Rows unfinished_rows(Connection& database, const Account& account) {
  return database.run(R"(
    select * from game_summaries
    where id in (select id from games where account_id = $1 and ended_at is null
                 union all
                 select game_id from seats join leases using (game_id) where account_id = $1)
    order by id desc)",
                      {account.id});
}

}  // namespace

std::string GameSummary::players(std::string_view separator) const {
  std::string names = player;
  for (std::size_t seat = 1; seat < members.size(); ++seat) {
    names.append(separator).append(members[seat]);
  }
  return names;
}

bool GameSummary::is_played_by(const std::string& name) const {
  return name == player || std::ranges::count(members, name) > 0;
}

std::optional<GameSummary> find_game(Connection& database, std::int64_t id) {
  const Rows rows = database.run("select * from game_summaries where id = $1", {id});
  return rows.empty() ? std::nullopt : std::optional(to_summary(rows.front()));
}

GameList find_games(Connection& database, const std::vector<std::int64_t>& ids) {
  // `offset 0` forces one look-up for each game, whatever the planner makes of the view's joins.
  return to_summaries(database.run(R"(
    select game.* from unnest($1::bigint[]) with ordinality wanted (id, nth),
                       lateral (select * from game_summaries where id = wanted.id offset 0) game
    order by nth)",
                                   {Array(ids)}));
}

GameList latest_wins_and_deaths(Connection& database, int most) {
  return to_summaries(database.run(R"(
    select * from game_summaries
    where id in (select id from games g
                 where ended_at is not null and verdict = 'verified' and not withheld(g)
                   and details ->> 'outcome' in ('won', 'died')
                 order by ended_at desc limit $1)
    order by ended_at desc, id desc)",
                                   {most}));
}

std::optional<GameSummary> featured_game(Connection& database) {
  const Rows rows = database.run(R"(
    select g.id
    from (select game_id, outcome from unnest(array['won', 'died']) as wanted, lateral (
            select game_id, outcome from board_entries
            where ranking = 'score' and not by_bot and outcome = wanted
            order by ended_at desc, game_id desc limit 20) latest) e
    join games g on g.id = e.game_id join accounts a on a.id = g.account_id
    where revealed(g) and not a.refuses_watchers
      and not exists (select from private_parties where game_id = g.id)
    order by e.outcome = 'won' desc, g.depth desc, g.id desc limit 5)");
  const auto hour = static_cast<std::size_t>(std::time(nullptr) / 3600);
  return rows.empty() ? std::nullopt : find_game(database, rows[hour % rows.size()].number("id"));
}

GameList live_games(Connection& database) {
  return to_summaries(database.run(R"(
    select * from game_summaries
    where id in (select game_id from leases where node_id in (select id from live_nodes))
      and not refuses_watchers
    order by id)"));
}

GameList recent_games(Connection& database, int most) {
  return to_summaries(
      database.run("select * from game_summaries order by id desc limit $1", {most}));
}

GameList games_of(Connection& database, const Account& account, int most) {
  return to_summaries(database.run(R"(
    select * from game_summaries
    where id in ((select id from games where account_id = $1 order by id desc limit $2)
                 union
                 (select game_id from seats where account_id = $1 order by game_id desc limit $2))
    order by id desc limit $2)",
                                   {account.id, most}));
}

GameList unfinished_games_of(Connection& database, const Account& account) {
  return to_summaries(unfinished_rows(database, account));
}

GameList own_unfinished_games(Connection& database, const Account& account) {
  return to_summaries(unfinished_rows(database, account), /*is_for_its_player=*/true);
}

std::vector<std::int64_t> ended_game_ids(Connection& database, std::int64_t after, int most) {
  std::vector<std::int64_t> ids;
  for (const Row& row : database.run("select id from games where id > $1 and ended_at is not null "
                                     "order by id limit $2",
                                     {after, most})) {
    ids.push_back(row.number("id"));
  }
  return ids;
}

PlayerRecord record_of(Connection& database, const Account& account) {
  const Row row = database
                      .run(R"(
    select sum(games) as started, sum(wins) as won, sum(deaths) as died, sum(given_up) as given_up,
           max(best_score) as best_score
    from (select games, wins, deaths, given_up,
                 (select score from best_game_of(t.account_id, t.mode)) as best_score
          from player_tallies t where account_id = $1
          union all
          select 1, 0, (details ->> 'outcome' = 'died')::integer,
                 (details ->> 'outcome' = 'quit')::integer, null
          from games where account_id = $1 and ranked and verdict = 'pending') counts)",
                           {account.id})
                      .front();
  return {row.number("started"), row.number("won"), row.number("died"), row.number("given_up"),
          row.number("best_score")};
}

std::int64_t count_recent_starts(Connection& database, const Account& account) {
  return database
      .run(R"(
    select (select count(*) from games where account_id = $1 and started_at > now() - interval '1 hour')
           + (select count(*) from seats s join games on id = game_id
              where s.account_id = $1 and seat > 0 and started_at > now() - interval '1 hour') as count)",
           {account.id})
      .front()
      .number("count");
}

}  // namespace gloam::sql

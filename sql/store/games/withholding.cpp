#include "sql/store/games/withholding.hpp"

#include <algorithm>

#include "sql/store/games/feeds.hpp"

namespace gloam::sql {
namespace {

Parameter id_of_reader(const std::optional<Account>& reader) {
  return reader ? Parameter(reader->id) : Parameter(std::nullopt);
}

}  // namespace

std::optional<Withholding> withholding_of(Connection& database, std::int64_t game_id,
                                          const std::optional<Account>& reader) {
  const Rows rows = database.run(R"(
    select t.name, floor(extract(epoch from t.ends_at))::bigint as ends_at,
           may_see(g, $2), screen_delay(g)
    from games g join tournaments t on t.id = g.tournament_id
    where g.id = $1 and withheld(g))",
                                 {game_id, id_of_reader(reader)});
  if (rows.empty()) {
    return std::nullopt;
  }
  const Row& row = rows.front();
  Withholding withholding{.tournament = row.text("name"),
                          .ends_at = row.number("ends_at"),
                          .may_see = row.flag("may_see")};
  if (!row.text("screen_delay").empty()) {
    withholding.screen_delay = std::chrono::seconds(row.number("screen_delay"));
  }
  return withholding;
}

std::int64_t withheld_live_game_of(Connection& database, const Account& player) {
  return database
      .run(R"(
    select max(id) as id from games g join leases on game_id = id
    where account_id = $1 and ended_at is null and node_id in (select id from live_nodes)
      and withheld(g))",
           {player.id})
      .front()
      .number("id");
}

// The public facts are listed by name, so that a fact which later rules add is withheld too.
protocol::Fields public_facts(const protocol::Fields& facts) {
  protocol::Fields kept;
  for (const char* const name :
       {"score", "turns", "keys", "depth", "outcome", "background", "people"}) {
    if (facts.has(name)) {
      kept.set(name, facts.text(name));
    }
  }
  return kept;
}

void reveal_facts_to(Connection& database, GameList& games, const std::optional<Account>& reader) {
  if (!reader) {
    return;
  }
  const auto is_own = [&](const GameSummary& game) { return game.is_played_by(reader->name); };
  if (std::ranges::any_of(games,
                          [&](const auto& game) { return game.is_private() && is_own(game); })) {
    for (const GameSummary& own : own_unfinished_games(database, *reader)) {
      std::ranges::replace_if(
          games, [&](const GameSummary& game) { return game.id == own.id; }, own);
    }
  }
  if (std::ranges::none_of(games, &GameSummary::is_withheld)) {
    return;
  }
  Array ids;
  for (const GameSummary& game : games) {
    if (game.is_withheld && (!game.is_private() || is_own(game))) {
      ids.add(game.id);
    }
  }
  for (const Row& row : database.run(R"(
         select id, coalesce(details, status, '{}') as facts, verdict_reason
         from games g left join game_progress on game_id = id
         where id = any ($1) and may_see(g, $2))",
                                     {ids, reader->id})) {
    GameSummary& game = *std::ranges::find(games, row.number("id"), &GameSummary::id);
    for (const auto& [name, value] : from_json(row.text("facts"))) {
      game.facts.set(name, value);
    }
    game.verdict_reason = row.text("verdict_reason");
  }
}

void release_withheld(Connection& database, std::int64_t tournament_id) {
  database.run("select list_in_full($1)", {tournament_id});
  const auto ids = numbers_in(database.run(R"(
    select g.id from games g join tournaments t on t.id = g.tournament_id
    where t.id = $1 and t.shares_seed order by g.ended_at, g.id)",
                                           {tournament_id}),
                              "id");
  for (const std::int64_t id : ids) {
    publish_result(database, id);
  }
  publish_milestones(database, ids);
}

}  // namespace gloam::sql

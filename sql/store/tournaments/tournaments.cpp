#include "sql/store/tournaments/tournaments.hpp"

#include "sql/store/tournaments/tournament_updates.hpp"

namespace gloam::sql {
namespace {

std::vector<TournamentRow> to_tournaments(const Rows& rows) {
  std::vector<TournamentRow> tournaments;
  tournaments.reserve(rows.size());
  for (const Row& row : rows) {
    tournaments.push_back({.id = row.number("id"),
                           .name = row.text("name"),
                           .rules_text = row.text("rules_text"),
                           .phase = row.text("phase"),
                           .organiser = row.text("organiser"),
                           .secret_commitment = row.text("secret_commitment"),
                           .revealed_secret = row.text("revealed_secret"),
                           .stopped_at = row.number("stopped_at"),
                           .entrants = row.number("entrants")});
  }
  return tournaments;
}

}  // namespace

std::optional<TournamentRow> find_tournament(Connection& database, const std::string& name) {
  auto found = to_tournaments(database.run(
      R"(select * from tournament_summaries where name = lower($1 collate "C"))", {name}));
  return found.empty() ? std::nullopt : std::optional(std::move(found.front()));
}

std::vector<TournamentRow> unclosed_tournaments(Connection& database, int most) {
  return to_tournaments(database.run(
      "select * from tournament_summaries where closed_at is null order by ends_at, id limit $1",
      {most}));
}

std::vector<TournamentRow> closed_tournaments(Connection& database, std::int64_t after, int most) {
  // A challenge that nobody entered would only crowd the list.
  return to_tournaments(database.run(R"(
    select * from tournament_summaries
    where closed_at is not null and (entrants > 0 or organiser <> $3)
      and ($1::bigint = 0 or (closed_at, id) < (select closed_at, id from tournaments where id = $1))
    order by closed_at desc, id desc limit $2)",
                                     {after, most, challenge_organiser}));
}

std::string stored_standings(Connection& database, const TournamentRow& tournament) {
  return database.run("select standings from tournaments where id = $1", {tournament.id})
      .at(0)
      .text("standings");
}

GameList tournament_games(Connection& database, const TournamentRow& tournament,
                          const std::string& player, std::int64_t after, int most) {
  std::vector<std::int64_t> ids;
  for (const Row& row : database.run(R"(
    select g.id from games g join accounts a on a.id = g.account_id
    where tournament_id = $1 and ($3::bigint = 0 or g.id < $3)
      and ($2 = '' or lower(a.name collate "C") = lower($2 collate "C"))
    order by g.id desc limit $4)",
                                     {tournament.id, player, after, most})) {
    ids.push_back(row.number("id"));
  }
  return find_games(database, ids);
}

}  // namespace gloam::sql

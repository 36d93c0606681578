#include "sql/store/games/held_games.hpp"

#include "sql/store/games/withholding.hpp"

namespace gloam::sql {
namespace {

std::vector<GameInPlay> to_games_in_play(const Rows& rows) {
  std::vector<GameInPlay> games;
  games.reserve(rows.size());
  for (const Row& row : rows) {
    const protocol::Fields status = from_json(row.text("status"));
    const bool is_withheld = row.flag("is_withheld");
    games.push_back({.id = LiveId::from_signed(row.number("id")),
                     .player = row.text("player"),
                     .is_withheld = is_withheld,
                     .status = is_withheld ? public_facts(status) : status,
                     .idle_seconds = row.number("idle_seconds")});
  }
  return games;
}

}  // namespace

std::vector<GameInPlay> games_at_other_nodes(Connection& database, std::int64_t node_id) {
  return to_games_in_play(database.run(R"(
    select * from held_games
    where node_id in (select id from live_nodes where id <> $1)
      and player not in (select name from accounts where refuses_watchers)
      and not exists (select from private_parties where game_id = held_games.id))",
                                       {node_id}));
}

std::set<std::string> public_players_at(Connection& database, std::int64_t node_id) {
  std::set<std::string> players;
  for (const Row& row : database.run(R"(
         select player from held_games
         where node_id = $1 and player not in (select name from accounts where refuses_watchers)
      and not exists (select from private_parties where game_id = held_games.id))",
                                     {node_id})) {
    players.insert(row.text("player"));
  }
  return players;
}

std::vector<GameInPlay> games_in_play_of(Connection& database, const std::string& player,
                                         std::int64_t node_id) {
  return to_games_in_play(database.run(R"(
    select * from held_games
    where (lower(player) = lower($1)
           or id in (select game_id from seats join accounts a on a.id = account_id
                     where lower(a.name collate "C") = lower($1 collate "C") and seats.node_id is not null))
      and (node_id = $2 or node_id in (select id from live_nodes)))",
                                       {player, node_id}));
}

}  // namespace gloam::sql

#include "sql/store/held_games.hpp"

#include "sql/store/withholding.hpp"

namespace gloam::sql {
namespace {

std::vector<GameInPlay> to_games_in_play(const Rows& rows) {
  std::vector<GameInPlay> games;
  games.reserve(rows.size());
  for (const Row& row : rows) {
    const protocol::Fields status = from_json(row.text("status"));
    const bool is_withheld = row.flag("is_withheld");
    games.push_back({.id = row.number("id"),
                     .player = row.text("player"),
                     .is_withheld = is_withheld,
                     .status = is_withheld ? public_facts(status) : status,
                     .idle_seconds = row.number("idle_seconds")});
  }
  return games;
}

}  // namespace

std::vector<GameInPlay> games_at_other_nodes(Connection& database, std::int64_t node_id) {
  return to_games_in_play(database.run(
      "select * from held_games where node_id in (select id from live_nodes where id <> $1)",
      {node_id}));
}

std::vector<GameInPlay> games_in_play_of(Connection& database, const std::string& player,
                                         std::int64_t node_id) {
  return to_games_in_play(database.run(R"(
    select * from held_games
    where lower(player) = lower($1) and (node_id = $2 or node_id in (select id from live_nodes)))",
                                       {player, node_id}));
}

}  // namespace gloam::sql

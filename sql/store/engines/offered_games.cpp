#include "sql/store/engines/offered_games.hpp"

namespace gloam::sql {

std::vector<OfferedGame> offered_games(Connection& database) {
  const Rows rows = database.run(
      "select name, hello, is_guest, is_retired(ruleset) from offered_games order by name");
  std::vector<OfferedGame> games;
  games.reserve(rows.size());
  for (const Row& row : rows) {
    games.push_back({row.text("name"), from_json(row.text("hello")), row.flag("is_guest"),
                     row.flag("is_retired")});
  }
  return games;
}

void offer_game(Connection& database, const OfferedGame& game) {
  database.run(R"(
    insert into offered_games values ($1, $2, $3, $4)
    on conflict (name) do update set ruleset = $2, hello = $3, is_guest = $4)",
               {game.name, game.hello.text("ruleset"), to_json(game.hello), game.is_guest});
}

bool withdraw_game(Connection& database, const std::string& name) {
  return !database.run("delete from offered_games where name = $1 returning true", {name}).empty();
}

std::vector<std::string> guests_to_store(Connection& database) {
  std::vector<std::string> names;
  for (const Row& row : database.run(R"(
         select name from offered_games o
         where is_guest and not exists (select from engines where ruleset = o.ruleset)
           and exists (select from tournaments
                       where closed_at is null and position(o.ruleset in rules_text) > 0))")) {
    names.push_back(row.text("name"));
  }
  return names;
}

}  // namespace gloam::sql

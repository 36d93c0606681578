#include "sql/store/guests/guest_games.hpp"

namespace gloam::sql {
namespace {

GuestGame to_guest_game(const Row& row) {
  return {row.text("name"), row.text("title"), row.text("results_format"), row.flag("has_options")};
}

}  // namespace

void announce_guest_game(Connection& database, const GuestGame& game,
                         const std::string& default_options) {
  database.run(R"(
    insert into guest_games (name, title, results_format, has_options, default_options)
    values ($1, $2, $3, $4, $5)
    on conflict (name) do update
    set title = $2, results_format = $3, has_options = $4, default_options = $5)",
               {game.name, game.title, game.results_format, game.has_options ? 1 : 0,
                Binary{default_options}});
}

std::vector<GuestGame> guest_games(Connection& database) {
  std::vector<GuestGame> games;
  for (const Row& row : database.run(
           "select name, title, results_format, has_options from guest_games order by name")) {
    games.push_back(to_guest_game(row));
  }
  return games;
}

bool has_guest_games(Connection& database) {
  return !database.run("select name from guest_games order by name limit 1").empty();
}

std::vector<GuestGame> guest_games_with_options_of(Connection& database, std::int64_t account_id) {
  std::vector<GuestGame> games;
  for (const Row& row : database.run(R"(
         select name, title, results_format, has_options
         from guest_options join guest_games on name = game
         where account_id = $1 and has_options order by name)",
                                     {account_id})) {
    games.push_back(to_guest_game(row));
  }
  return games;
}

std::optional<GuestGame> find_guest_game(Connection& database, const std::string& name) {
  const Rows rows = database.run(
      "select name, title, results_format, has_options from guest_games where name = lower($1)",
      {name});
  return rows.empty() ? std::nullopt : std::optional(to_guest_game(rows.front()));
}

GuestOptions guest_options_of(Connection& database, std::int64_t account_id,
                              const std::string& game) {
  const Rows rows = database.run(R"(
    select coalesce(contents, default_options) as contents, contents is not null as is_own
    from guest_games left join guest_options on game = name and account_id = $1
    where name = $2)",
                                 {account_id, game});
  return rows.empty() ? GuestOptions{}
                      : GuestOptions{rows.front().bytes("contents"), rows.front().flag("is_own")};
}

void save_guest_options(Connection& database, std::int64_t account_id, const std::string& game,
                        const std::string& contents) {
  database.run(R"(
    insert into guest_options (account_id, game, contents) values ($1, $2, $3)
    on conflict (account_id, game) do update set contents = $3)",
               {account_id, game, Binary{contents}});
}

void forget_guest_options(Connection& database, std::int64_t account_id, const std::string& game) {
  database.run("delete from guest_options where account_id = $1 and game = $2", {account_id, game});
}

}  // namespace gloam::sql

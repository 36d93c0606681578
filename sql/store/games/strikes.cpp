#include "sql/store/games/strikes.hpp"

namespace gloam::sql {

void lock_for_strike(Connection& database, const std::vector<std::int64_t>& game_ids) {
  database.run("select from games where id = any ($1::bigint[]) order by id for no key update",
               {Array(game_ids)});
  database.run("select pg_advisory_xact_lock(hashtext('gloam boards'))");
}

void apply_strikes(Connection& database, const std::vector<std::int64_t>& game_ids) {
  database.run(R"(update games set verdict = verdict
                  where id = any ($1::bigint[]) and verdict in ('verified', 'struck'))",
               {Array(game_ids)});
}

bool should_be_struck(Connection& database, std::int64_t game_id) {
  return !database.run("select from games g where id = $1 and why_struck(g) is not null", {game_id})
              .empty();
}

std::vector<std::int64_t> games_in_tournament(Connection& database, std::int64_t tournament_id,
                                              const Account& player) {
  return numbers_in(
      database.run("select id from games where tournament_id = $1 and account_id = $2",
                   {tournament_id, player.id}),
      "id");
}

bool set_result_struck(Connection& database, std::int64_t result_id, bool is_struck) {
  const Rows changed =
      is_struck
          ? database.run(
                "insert into struck_results values ($1) on conflict do nothing returning true",
                {result_id})
          : database.run("delete from struck_results where result_id = $1 returning true",
                         {result_id});
  return !changed.empty();
}

}  // namespace gloam::sql

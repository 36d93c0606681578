#include "sql/store/games/options.hpp"

namespace gloam::sql {

protocol::Fields options_of(Connection& database, const Account& account) {
  return from_json(database.run("select options from accounts where id = $1", {account.id})
                       .at(0)
                       .text("options"));
}

bool save_options(Connection& database, const Lease& lease, const protocol::Fields& options) {
  return !database
              .run(R"(
    update accounts set options = case when is_deleted then '{}' else $3::jsonb end
    where id = case when $5::bigint = 0
                    then (select account_id from games join leases on game_id = id
                          where id = $1 and token = $2)
                    else (select account_id from seats where (game_id, seat, token) = ($1, $4, $5)) end
    returning true)",
                   {lease.game_id, lease.token, to_json(options), lease.seat, lease.seat_token})
              .empty();
}

}  // namespace gloam::sql

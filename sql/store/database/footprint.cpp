#include "sql/store/database/footprint.hpp"

namespace gloam::sql {

Footprint footprint(Connection& database) {
  const Rows rows = database.run(R"(
    select (select count(*) from pg_stat_activity
            where datname = current_database() and backend_type = 'client backend'
              and pid <> pg_backend_pid()) as connections,
           count(*) as games, coalesce(sum(g.keys), 0) as keys,
           coalesce(sum(octet_length(r.packed_log)), 0) as bytes
    from games g join game_records r on r.game_id = g.id)");
  const Row& row = rows.front();
  return {row.number("connections"), row.number("games"), row.number("keys"), row.number("bytes")};
}

}  // namespace gloam::sql

#include "sql/store/tournaments/bundles.hpp"

namespace gloam::sql {

std::vector<EngineEntry> tournament_engines(Connection& database, const std::string& tournament,
                                            const std::string& ruleset, int most) {
  const Rows rows = database.run(R"(
    with named as (select distinct engine_hash from games
                   where tournament_id = (select id from tournaments where name = $1))
    select architecture, binary_hash, version, source_commit
    from engines left join named on engine_hash = binary_hash
    where ruleset = $2 and (revoked_at is null or engine_hash is not null)
    order by engine_hash is null, id desc limit $3)",
                                 {tournament, ruleset, most});
  std::vector<EngineEntry> engines;
  engines.reserve(rows.size());
  for (const Row& row : rows) {
    engines.push_back({.ruleset = ruleset,
                       .architecture = row.text("architecture"),
                       .binary_hash = row.text("binary_hash"),
                       .version = row.text("version"),
                       .source_commit = row.text("source_commit")});
  }
  return engines;
}

}  // namespace gloam::sql

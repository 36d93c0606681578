#include "sql/store/engines/engines.hpp"

namespace gloam::sql {

void store_engine(Connection& database, const EngineEntry& entry, std::string_view program) {
  database.run(R"(
    insert into engines (ruleset, architecture, binary_hash, version, source_commit, program,
                         public_key, signature, revoked_at)
    values ($1, $2, $3, $4, $5, $6, $7, $8,
            (select now() from engines
             where ruleset = $1 and architecture = $2 and revoked_at is null limit 1))
    on conflict do nothing)",
               {entry.ruleset, entry.architecture, entry.binary_hash, entry.version,
                entry.source_commit, Binary{program},
                Binary{protocol::view(entry.signature.public_key)}, Binary{entry.signature.bytes}});
}

std::optional<EngineEntry> find_engine(Connection& database, const std::string& ruleset,
                                       const std::string& architecture) {
  const Rows rows = database.run(R"(
    select binary_hash, version, source_commit, public_key, signature from engines
    where ruleset = $1 and architecture = $2 and revoked_at is null
    order by id desc limit 1)",
                                 {ruleset, architecture});
  if (rows.empty()) {
    return std::nullopt;
  }
  const Row& row = rows.front();
  return EngineEntry{.ruleset = ruleset,
                     .architecture = architecture,
                     .binary_hash = row.text("binary_hash"),
                     .version = row.text("version"),
                     .source_commit = row.text("source_commit"),
                     .signature = {.public_key = protocol::to_bytes32(row.bytes("public_key")),
                                   .bytes = row.bytes("signature")}};
}

std::string engine_program(Connection& database, const EngineEntry& entry) {
  return database
      .run("select program from engines where (ruleset, architecture, binary_hash) = ($1, $2, $3)",
           {entry.ruleset, entry.architecture, entry.binary_hash})
      .at(0)
      .bytes("program");
}

}  // namespace gloam::sql

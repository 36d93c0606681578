#pragma once

#include <optional>
#include <string>

#include "game/protocol/replay/signature.hpp"
#include "sql/connection/connection.hpp"

namespace gloam::sql {

struct EngineEntry {
  std::string ruleset;
  std::string architecture;
  std::string binary_hash;
  std::string version;
  std::string source_commit;
  protocol::Signature signature;
};

/// Storing the same binary again changes nothing. Another build of a stored ruleset is stored as
/// revoked: it may be damaged or undo a repair, so only `make_current_engine` lets it run games.
void store_engine(Connection& database, const EngineEntry& entry, std::string_view program);

/// Returns the ruleset's newest engine for the architecture that is not revoked.
std::optional<EngineEntry> find_engine(Connection& database, const std::string& ruleset,
                                       const std::string& architecture);

std::string engine_program(Connection& database, const EngineEntry& entry);

}  // namespace gloam::sql

#pragma once

#include <vector>

#include "sql/store/engines.hpp"

namespace gloam::sql {

// What only an audit bundle asks for.

/// Of all architectures, without their signatures. Those that the tournament's games name come
/// first, even if revoked, and then the newest.
std::vector<EngineEntry> tournament_engines(Connection& database, const std::string& tournament,
                                            const std::string& ruleset, int most);

/// The indexes of the ledger's `key` entries after this one, in order.
std::vector<std::int64_t> key_changes_after(Connection& database, std::int64_t index);

}  // namespace gloam::sql

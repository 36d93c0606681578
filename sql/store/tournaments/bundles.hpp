#pragma once

#include <vector>

#include "sql/store/engines/engines.hpp"

namespace gloam::sql {

// Only audit bundles use these queries.

/// Returns engines of all architectures, without their signatures. Those that the tournament's
/// games name come first, even if revoked, and then the newest.
std::vector<EngineEntry> tournament_engines(Connection& database, const std::string& tournament,
                                            const std::string& ruleset, int most);

}  // namespace gloam::sql

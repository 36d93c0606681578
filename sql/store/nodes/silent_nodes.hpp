#pragma once

#include <vector>

#include "sql/connection/connection.hpp"

namespace gloam::sql {

/// Ends the connections on which a frozen or vanished node has left a transaction or an answer
/// waiting, which frees their locks. Returns those nodes.
std::vector<std::int64_t> end_silent_nodes_transactions(Connection& database);

}  // namespace gloam::sql

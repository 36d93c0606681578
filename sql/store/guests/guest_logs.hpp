#pragma once

#include <string>

#include "sql/connection/connection.hpp"

// A guest game's own log of results, as one file that only grows.

namespace gloam::sql {

/// Returns 0 for a game that was never announced.
std::int64_t guest_log_length(Connection& database, const std::string& game);
/// `offset` must be less than the log's length.
std::string read_guest_log(Connection& database, const std::string& game, std::int64_t offset,
                           std::int64_t count);

}  // namespace gloam::sql

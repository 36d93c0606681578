#pragma once

#include "sql/connection/connection.hpp"

namespace gloam::sql {

/// What the server takes of its database.
struct Footprint {
  /// Besides the one that asks.
  std::int64_t connections = 0;
  std::int64_t ended_games = 0;
  /// These two are of the ended games.
  std::int64_t keys = 0;
  std::int64_t log_bytes = 0;
};

Footprint footprint(Connection& database);

}  // namespace gloam::sql

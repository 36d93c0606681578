#pragma once

#include "sql/connection/connection.hpp"

namespace gloam::sql {

/// How much of its database the server uses.
struct Footprint {
  /// The count leaves out the connection that asks.
  std::int64_t connections = 0;
  std::int64_t ended_games = 0;
  /// These two cover only the ended games.
  std::int64_t keys = 0;
  std::int64_t log_bytes = 0;
};

Footprint footprint(Connection& database);

}  // namespace gloam::sql

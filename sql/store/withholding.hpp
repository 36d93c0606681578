#pragma once

#include <cstdint>

#include "sql/connection/connection.hpp"

namespace gloam::sql {

/// Indexes, tallies and publishes what was held back of a tournament's games. Call it last in the
/// transaction that has set `closed_at`. A second call adds nothing.
void release_withheld(Connection& database, std::int64_t tournament_id);

}  // namespace gloam::sql

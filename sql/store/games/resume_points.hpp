#pragma once

#include "sql/store/games/leases.hpp"

namespace gloam::sql {

/// In a transaction, the lease then stays held until that ends.
bool is_lease_held(Connection& database, const Lease& lease);

/// Returns whether the lease is still held.
bool save_resume_point(Connection& database, const Lease& lease, std::uint32_t event_count,
                       std::string_view state);

/// Returns the count of events and the state, if the game has a point within its first
/// `most_events`.
std::optional<std::pair<std::uint32_t, std::string>> resume_point_of(Connection& database,
                                                                     std::int64_t game_id,
                                                                     std::uint32_t most_events);

}  // namespace gloam::sql

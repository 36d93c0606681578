#pragma once

#include <optional>

#include "sql/store/backups/rewinding.hpp"

namespace gloam::sql {

/// Notes which server this is, and whether its commits wait for the standbys. If it has taken over
/// from one whose commits did not, that counts as a restore, and the result says what was done.
std::optional<Rewinding> check_for_failover(Connection& database);

}  // namespace gloam::sql

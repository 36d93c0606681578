#pragma once

#include <optional>

#include "sql/store/backups/rewinding.hpp"

namespace gloam::sql {

/// Records which database server this is, and whether its commits wait for standbys. Taking over
/// from one whose commits did not wait counts as a restore, and the result says what was done.
std::optional<RestoreOutcome> check_for_failover(Connection& database);

}  // namespace gloam::sql

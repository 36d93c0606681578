#pragma once

#include <optional>

#include "sql/connection/connection.hpp"

namespace gloam::sql {

// These read the table `replaced`: see replaced_state.hpp.

/// If the replaced database itself came from a restore that lost changes to accounts, returns the
/// Unix time from which those are missing.
std::optional<std::int64_t> start_of_lost_account_changes(Connection& database);

/// Gives the restored database the replaced one's accounts, credentials, bans and host keys.
void keep_newer_accounts(Connection& database);

/// The secret of the replaced database's signing key. Empty if it had none.
std::string newer_signing_secret(Connection& database);

}  // namespace gloam::sql

#pragma once

#include "ops/cli/import/dgamelaunch_users.hpp"
#include "sql/connection/connection.hpp"

namespace gloam::ops {

/// What becomes of one old user's password.
struct PasswordChange {
  /// The hash that an account of that name already has here, if any.
  std::string stored;
  /// The old hash, wrapped. Empty if it cannot be checked, or `stored` must stay.
  std::string wrapped;
};

/// Returns one change for each user. It hashes on every core, and may take minutes, so call it
/// outside a transaction. For a dry run it gives stand-ins that no password matches.
std::vector<PasswordChange> password_changes(sql::Connection& database,
                                             const std::vector<OldUser>& users, bool is_dry_run);

}  // namespace gloam::ops

#pragma once

#include "ops/cli/import/dgamelaunch_users.hpp"
#include "ops/cli/import/files/owners.hpp"
#include "ops/cli/import/password_import.hpp"

namespace gloam::ops {

struct ImportReport {
  int added = 0;
  /// These two count accounts that an earlier import added.
  int updated = 0;
  int unchanged = 0;
  int refused = 0;
  /// A line for each row that was refused or needs the operator.
  std::vector<std::string> remarks;
  Owners owners;
};

/// Runs in the caller's transaction. docs/reference/import.md says what becomes of each kind
/// of row.
ImportReport import_accounts(sql::Connection& database, const std::vector<OldUser>& users,
                             const std::vector<PasswordChange>& passwords,
                             std::string_view visitor_login);

}  // namespace gloam::ops

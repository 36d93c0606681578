#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sql/store/accounts/accounts.hpp"

namespace gloam::sql {

// A login ends after 90 days without use, or with a new password, a ban, a deletion or a restore.

struct BrowserLogin {
  std::int64_t id = 0;
  std::int64_t account_id = 0;
  /// Where it was last used, and when, as a Unix time.
  std::string address;
  std::int64_t used_at = 0;
};

/// Returns its id. Only an account's ten latest are kept.
std::int64_t add_browser_login(Connection& database, const Account& account,
                               const std::string& token_hash, const std::string& address);

std::optional<BrowserLogin> use_browser_login(Connection& database, const std::string& token_hash,
                                              const std::string& address);

/// Returns the latest first.
std::vector<BrowserLogin> browser_logins_of(Connection& database, const Account& account);

void remove_browser_login(Connection& database, const Account& account, std::int64_t id);

}  // namespace gloam::sql

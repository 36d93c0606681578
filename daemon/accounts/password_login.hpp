#pragma once

#include "daemon/accounts/accounts.hpp"
#include "daemon/limits/limiter.hpp"

namespace gloam::daemon {

struct PasswordTry {
  Requester requester() const;

  Peer peer;
  /// The login method, as the log names it.
  std::string method;
  std::string name;
  std::string password;
};

/// Call this on a worker. It logs the attempt, and counts a wrong one against the account. Throws
/// Refusal if there were too many guesses, or for the right password of a banned account.
std::optional<sql::Account> try_password(sql::Connection& database, Limiter& limiter,
                                         const PasswordTry& attempt);

/// Logs a login of any kind, and keeps it for `gloam user show`.
void record_login(sql::Connection& database, const Peer& peer, const std::string& method,
                  const sql::Account& account);

}  // namespace gloam::daemon

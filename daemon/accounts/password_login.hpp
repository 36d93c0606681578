#pragma once

#include "daemon/accounts/accounts.hpp"
#include "daemon/limits/limiter.hpp"

namespace gloam::daemon {

struct PasswordTry {
  Requester requester() const;

  Peer peer;
  /// As the log names it.
  std::string method;
  std::string name;
  std::string password;
};

/// On a worker. Logs the try, and counts a wrong one against the account. Throws Refusal if it is
/// one guess too many, or the right password of a banned account.
std::optional<sql::Account> try_password(sql::Connection& database, Limiter& limiter,
                                         const PasswordTry& attempt);

}  // namespace gloam::daemon

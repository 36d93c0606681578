#include "daemon/accounts/password_login.hpp"

#include "daemon/base/metrics/events.hpp"
#include "daemon/base/system/text.hpp"
#include "sql/store/accounts/logins.hpp"

namespace gloam::daemon {

Requester PasswordTry::requester() const {
  return {.peer = peer, .guessed_name = lower_case(name.substr(0, most_name_bytes))};
}

std::optional<sql::Account> try_password(sql::Connection& database, Limiter& limiter,
                                         const PasswordTry& attempt) {
  const auto sought = account_for_login(database, attempt.name);
  if (sought) {
    limiter.check_guess(attempt.peer, *sought);
  }
  auto account = account_with_password(database, attempt.name, attempt.password);
  if (account) {
    record_login(database, attempt.peer, attempt.method, *account);
    return account;
  }
  if (sought) {
    limiter.count_wrong_guess(attempt.peer, *sought);
  }
  log_failed_login(attempt.peer, attempt.method, sought);
  return std::nullopt;
}

void record_login(sql::Connection& database, const Peer& peer, const std::string& method,
                  const sql::Account& account) {
  log_login(peer, method, account);
  sql::add_login(database, account, {.address = peer.text(), .method = method});
}

}  // namespace gloam::daemon

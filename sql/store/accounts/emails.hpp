#pragma once

#include <optional>
#include <string>

#include "sql/store/accounts/accounts.hpp"

namespace gloam::sql {

/// Empty if the account has none.
std::string email_of(Connection& database, const Account& account);

/// An empty address removes it. Codes that were sent to the old one become void.
void set_email(Connection& database, const Account& account, const std::string& address);

/// Does nothing if the account has no address, or if that has had three requests in a day.
void ask_for_recovery_email(Connection& database, const Account& account);

struct RecoveryEmail {
  std::int64_t id = 0;
  std::string player;
  std::string address;
};

/// Returns a request of the last hour that is still to be sent, and keeps other nodes from it for a
/// minute.
std::optional<RecoveryEmail> take_recovery_email(Connection& database);

/// An absent hash leaves the request to be tried again.
void set_emailed_code(Connection& database, const RecoveryEmail& email,
                      const std::optional<std::string>& hash);

/// Returns false unless the account asked for that code within the hour, and has used none since.
bool use_emailed_code(Connection& database, const Account& account, const std::string& hash);

}  // namespace gloam::sql

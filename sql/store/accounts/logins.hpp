#pragma once

#include <string>
#include <vector>

#include "sql/store/accounts/accounts.hpp"

namespace gloam::sql {

struct Login {
  /// A Unix time.
  std::int64_t time = 0;
  std::string address;
  std::string method;
};

/// Only an account's latest 20 are kept. It does not wait for the commit to be durable.
void add_login(Connection& database, const Account& account, const Login& login);

/// Returns the newest first.
std::vector<Login> logins_of(Connection& database, const Account& account);

/// Forgets logins and reports after 90 days, and emailed codes and news after a week.
void forget_old_records(Connection& database);

/// What the operator may know of an account. The times are Unix times.
struct AccountDetails {
  std::int64_t id = 0;
  std::string name;
  /// Words such as admin, bot and banned, set apart by spaces.
  std::string marks;
  std::string ban_reason;
  std::string email;
  std::int64_t created_at = 0;
  /// 0 if no login is on record.
  std::int64_t last_login_at = 0;
  std::int64_t games = 0;
};

struct AccountFilter {
  /// A part of the name or the email address.
  std::string text;
  /// An address or a range from which the account has logged in.
  std::string addresses;
  /// 0 for any account.
  std::int64_t id = 0;
};

/// Returns them sorted by name.
std::vector<AccountDetails> list_accounts(Connection& database, const AccountFilter& filter);

}  // namespace gloam::sql

#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sql/connection/connection.hpp"

namespace gloam::sql {

struct Account {
  std::int64_t id = 0;
  std::string name;
};

struct Credentials {
  /// Empty if the account has no password.
  std::string password_hash;
  std::vector<std::string> public_keys;
};

/// Empty if the name is taken, in any letter case.
std::optional<Account> add_account(Connection& database, const std::string& name,
                                   const Credentials& credentials);

/// Without regard to letter case.
std::optional<Account> find_account(Connection& database, const std::string& name);

Credentials credentials_of(Connection& database, const Account& account);

}  // namespace gloam::sql

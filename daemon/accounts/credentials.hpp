#pragma once

#include <string>
#include <vector>

#include "sql/store/accounts/accounts.hpp"

// Changes to how an account is reached. They throw Refusal, and do not run on the loop.

namespace gloam::daemon {

/// Passes for an account that has no password.
void confirm_password(sql::Connection& database, const sql::Account& account,
                      const std::string& password);
void set_password(sql::Connection& database, const sql::Account& account,
                  const std::string& password);

/// Returns how many of them are new.
std::size_t add_public_keys(sql::Connection& database, const sql::Account& account,
                            const std::vector<std::string>& keys);
/// Refuses to take away the last way in.
void remove_public_key(sql::Connection& database, const sql::Account& account,
                       const std::string& key);

/// Eighty random bits, in groups that are easy to copy by hand.
std::string random_code();

/// They replace the old ones, and only their hashes are kept.
std::vector<std::string> renew_recovery_codes(sql::Connection& database,
                                              const sql::Account& account);
/// Uses up the code.
sql::Account recover_account(sql::Connection& database, const std::string& name,
                             const std::string& code, const std::string& new_password);

}  // namespace gloam::daemon

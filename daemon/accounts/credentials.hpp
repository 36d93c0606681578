#pragma once

#include <string>
#include <vector>

#include "sql/store/accounts/accounts.hpp"

// These change an account's credentials. They throw Refusal, and do not run on the loop.

namespace gloam::daemon {

/// Throws if the password is wrong. Accepts any password if the account has none.
void confirm_password(sql::Connection& database, const sql::Account& account,
                      const std::string& password);
void set_password(sql::Connection& database, const sql::Account& account,
                  const std::string& password);

/// Returns how many of the keys are new.
std::size_t add_public_keys(sql::Connection& database, const sql::Account& account,
                            const std::vector<std::string>& keys);
/// Refuses to remove the last key of an account that has no password.
void remove_public_key(sql::Connection& database, const sql::Account& account,
                       const std::string& key);

/// Returns eighty random bits, in groups that are easy to copy by hand.
std::string random_code();

/// Ignores letter case, spaces and hyphens.
std::string hash_of_code(std::string_view typed);

/// Returns new codes, which replace the old ones. Only their hashes are stored.
std::vector<std::string> renew_recovery_codes(sql::Connection& database,
                                              const sql::Account& account);
/// Sets the new password and uses up the recovery code, which may have come by email.
sql::Account recover_account(sql::Connection& database, const std::string& name,
                             const std::string& code, const std::string& new_password);

}  // namespace gloam::daemon

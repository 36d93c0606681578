#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "sql/store/accounts/accounts.hpp"

// Hashing a password takes some 50 ms, so none of this runs on the loop.

namespace gloam::daemon {

/// The SSH user name for visitors, who have no account yet. The operator may add another.
inline constexpr std::string_view visitor_login = "play";

inline constexpr std::size_t most_name_bytes = 20;
inline constexpr std::size_t most_password_bytes = 256;

/// Whether any account could have this name. An imported name may start with a digit.
bool could_be_name(std::string_view name);
/// Whether a new account may have a name of this form.
bool is_well_formed_name(std::string_view name);

/// These throw Refusal, with the rule that was broken.
void check_name(std::string_view name);
void check_not_for_visitors(std::string_view name, std::string_view login);
void check_password(std::string_view password);
void check_email(std::string_view address);

std::string hash_password(const std::string& password);

/// Throws Refusal if the name or the password breaks a rule, or if the name is taken.
sql::Account register_account(sql::Connection& database, const std::string& name,
                              const std::optional<std::string>& password,
                              const std::vector<std::string>& public_keys);

/// Accepts any text as the name, and ignores letter case. A former name will do, unless it is
/// hidden.
std::optional<sql::Account> account_named(sql::Connection& database, const std::string& name);

/// Like `account_named`, but also takes a hidden name, so that its owner can still log in.
std::optional<sql::Account> account_for_login(sql::Connection& database, const std::string& name);

/// These throw Refusal: the first if there is no such account, and the second also if the account
/// has been banned or deleted meanwhile.
sql::Account existing_account(sql::Connection& database, const std::string& name);
sql::Account in_good_standing(sql::Connection& database, const sql::Account& account);

void change_account(sql::Connection& database, const sql::Account& account,
                    const std::function<void(sql::Account&)>& change);

/// This and the next throw Refusal for the right credentials of a banned account.
std::optional<sql::Account> account_with_password(sql::Connection& database,
                                                  const std::string& name,
                                                  const std::string& password);

/// Returns the account if the key is one of its keys. The caller checks that the client holds it.
std::optional<sql::Account> account_with_key(sql::Connection& database, const std::string& name,
                                             const std::string& public_key);

}  // namespace gloam::daemon

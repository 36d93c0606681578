#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sql/connection/connection.hpp"

namespace gloam::sql {

struct Account {
  std::int64_t id = 0;
  std::string name;
  bool is_admin = false;
  bool is_bot = false;
  /// It may run tournaments.
  bool is_organiser = false;
  /// By a moderator: it can neither chat nor send mail.
  bool is_muted = false;
  bool refuses_watchers = false;
  /// Its name and games stay.
  bool is_deleted = false;
  /// Empty unless it is banned.
  std::string ban_reason;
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

/// For changing it with `save_flags`, in a transaction.
Account lock_account(Connection& database, const Account& account);
void save_flags(Connection& database, const Account& account);

Credentials credentials_of(Connection& database, const Account& account);
void set_password_hash(Connection& database, const Account& account, const std::string& hash);
/// Returns false, having done nothing, if the hash is no longer `expected`.
bool swap_password_hash(Connection& database, const Account& account, const std::string& expected,
                        const std::string& hash);
void add_keys(Connection& database, const Account& account, const std::vector<std::string>& keys);
void remove_key(Connection& database, const Account& account, const std::string& key);

/// They replace those that it had.
void set_recovery_codes(Connection& database, const Account& account,
                        const std::vector<std::string>& hashes);
/// Returns whether it was there to use.
bool use_recovery_code(Connection& database, const Account& account, const std::string& hash);

/// All that is kept about it but secrets, as a JSON document.
std::string export_account(Connection& database, const Account& account);

/// Its credentials, its mail in both directions, its shuns and its files of guest games go.
void delete_account(Connection& database, const Account& account);

}  // namespace gloam::sql

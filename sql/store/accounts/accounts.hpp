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
  /// An organiser may run tournaments.
  bool is_organiser = false;
  /// A moderator has muted the account, so it can neither chat nor send mail.
  bool is_muted = false;
  bool refuses_watchers = false;
  /// A deleted account keeps its name and its games.
  bool is_deleted = false;
  /// Empty unless the account is banned.
  std::string ban_reason;
};

struct Credentials {
  /// Empty if the account has no password.
  std::string password_hash;
  std::vector<std::string> public_keys;
};

/// Returns nothing if the name is taken, in any letter case.
std::optional<Account> add_account(Connection& database, const std::string& name,
                                   const Credentials& credentials);

/// Ignores letter case.
std::optional<Account> find_account(Connection& database, const std::string& name);

/// Returns the account as it is now, even if it has been renamed.
Account reread_account(Connection& database, const Account& account);

/// Locks and rereads the account for a change with `save_flags`. Call it in a transaction.
Account lock_account(Connection& database, const Account& account);
void save_flags(Connection& database, const Account& account);

Credentials credentials_of(Connection& database, const Account& account);
void set_password_hash(Connection& database, const Account& account, const std::string& hash);
/// Returns false, having done nothing, if the hash is no longer `expected`.
bool swap_password_hash(Connection& database, const Account& account, const std::string& expected,
                        const std::string& hash);
void add_keys(Connection& database, const Account& account, const std::vector<std::string>& keys);
void remove_key(Connection& database, const Account& account, const std::string& key);

/// Replaces the account's earlier codes.
void set_recovery_codes(Connection& database, const Account& account,
                        const std::vector<std::string>& hashes);
/// Deletes the code. Returns false if the account had no such code.
bool use_recovery_code(Connection& database, const Account& account, const std::string& hash);

/// Returns all that is stored about the account, except secrets, as a JSON document.
std::string export_account(Connection& database, const Account& account);

/// Deletes its credentials, email address, logins, sent and received mail, shuns, follows and guest
/// game files.
void delete_account(Connection& database, const Account& account);

/// Whether its owner has chosen lines of text in place of a grid.
bool wants_speech(Connection& database, const Account& account);
void set_wants_speech(Connection& database, const Account& account, bool wants);

}  // namespace gloam::sql

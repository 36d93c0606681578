#pragma once

#include <map>
#include <string>
#include <vector>

#include "sql/store/accounts/accounts.hpp"

namespace gloam::sql {

/// Returns the account that has this name, or else that once had it. Never use it for what a
/// stranger may see, since it links a hidden name to its account.
std::optional<Account> find_account_by_any_name(Connection& database, const std::string& name);

/// Like `find_account_by_any_name`, but leaves out hidden names.
std::optional<Account> find_account_by_public_name(Connection& database, const std::string& name);

std::vector<std::string> former_names_of(Connection& database, const Account& account);

/// Maps each of these names that has been given up to its account's present name.
std::map<std::string, std::string> present_names(Connection& database,
                                                 const std::vector<std::string>& names);

// Call these three in a transaction.

/// Returns false, having done nothing, if another account has or had the name.
bool rename_account(Connection& database, const Account& account, const std::string& name);

/// Takes the account's former names out of the feeds, the search, the news and its dumps.
void hide_former_names(Connection& database, const Account& account);

/// Deletes the account and all that is personal about it, and withdraws its replays. Give it a
/// neutral name first.
void erase_account(Connection& database, const Account& account);

bool is_erased(Connection& database, std::int64_t account_id);

/// Puts the account's present name wherever the text has one of its hidden names as a word.
std::string without_hidden_names(Connection& database, std::int64_t account_id, std::string text);

/// In a pattern, `*` stands for anything. These two return false if there was nothing to change.
bool forbid_name(Connection& database, const std::string& pattern);
bool allow_name(Connection& database, const std::string& pattern);
std::vector<std::string> forbidden_names(Connection& database);

/// Ignores letter case, spaces, hyphens, underscores and apostrophes.
bool is_name_forbidden(Connection& database, const std::string& name);
std::vector<std::string> accounts_matching(Connection& database, const std::string& pattern);

}  // namespace gloam::sql

#pragma once

#include "sql/store/accounts/accounts.hpp"

namespace gloam::sql {

void mark_imported(Connection& database, const Account& account);
bool was_imported(Connection& database, const Account& account);

/// Returns imported accounts whose hash involves no Argon2id. Only ids and names are set.
std::vector<Account> accounts_with_bare_hashes(Connection& database);
/// Whether a node runs that cannot check a wrapped hash.
bool has_node_from_before_wrapping(Connection& database);

}  // namespace gloam::sql

#include "sql/store/accounts/imports.hpp"

namespace gloam::sql {

void mark_imported(Connection& database, const Account& account) {
  database.run("insert into imported_accounts values ($1) on conflict do nothing", {account.id});
}

bool was_imported(Connection& database, const Account& account) {
  return !database.run("select from imported_accounts where account_id = $1", {account.id}).empty();
}

std::vector<Account> accounts_with_bare_hashes(Connection& database) {
  const Rows rows = database.run(R"(
    select id, name from accounts join imported_accounts on account_id = id
    where strpos(password_hash, '$argon2id$') = 0 order by random())");
  std::vector<Account> accounts;
  accounts.reserve(rows.size());
  for (const Row& row : rows) {
    accounts.push_back({.id = row.number("id"), .name = row.text("name")});
  }
  return accounts;
}

bool has_node_from_before_wrapping(Connection& database) {
  return !database.run("select from nodes_before_wrapping where node_id in (table live_nodes)")
              .empty();
}

}  // namespace gloam::sql

#include "sql/store/imports.hpp"

namespace gloam::sql {

void mark_imported(Connection& database, const Account& account) {
  database.run("insert into imported_accounts values ($1) on conflict do nothing", {account.id});
}

bool was_imported(Connection& database, const Account& account) {
  return !database.run("select from imported_accounts where account_id = $1", {account.id}).empty();
}

}  // namespace gloam::sql

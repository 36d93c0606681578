#include "sql/store/backups/newer_accounts.hpp"

#include <fmt/core.h>

#include "sql/connection/bulk.hpp"
#include "sql/store/accounts/accounts.hpp"
#include "sql/store/accounts/names.hpp"

namespace gloam::sql {
namespace {

/// A query for the replaced database's rows of that table.
std::string newer_rows(std::string_view table) {
  return fmt::format(
      "select n.* from replaced, jsonb_populate_record(null::{0}, data) n where source = '{0}'",
      table);
}

// This comes first, since the accounts of the two databases are then matched by name.
void keep_names(Connection& database) {
  const std::string former = newer_rows("former_names");
  Bulk(database).run(fmt::format(R"(
    create temporary table renamed as
    select a.id, a.name as old_name, n.name from accounts a join ({}) n using (id)
    where a.name <> n.name
      and (lower(a.name) = lower(n.name)
           or (a.id, lower(a.name)) in (select account_id, lower(name) from ({}) f)))",
                                 newer_rows("accounts"), former));
  for (const Row& row : database.run("select id, old_name, name from renamed")) {
    rename_account(database, {.id = row.number("id"), .name = row.text("old_name")},
                   row.text("name"));
  }
  database.run_script("drop table renamed");
}

void keep_hidden_names(Connection& database) {
  Bulk(database).run(fmt::format(
      "insert into former_names {} and account_id in (select id from kept) on conflict do nothing",
      newer_rows("former_names")));
  for (const Row& row : database.run(R"(
         select id, name, id in (select (data ->> 'account_id')::bigint from replaced
                                 where source = 'erased_accounts') as is_erased
         from kept join accounts using (id)
         where id in (select (data ->> 'account_id')::bigint from replaced
                      where source = 'former_names' and data -> 'is_hidden' = 'true'))")) {
    (row.flag("is_erased") ? erase_account : hide_former_names)(
        database, {row.number("id"), row.text("name")});
  }
}

// Accounts made after the backup are copied too, or a stranger could register their names. The
// table `kept` then lists the accounts that are in both databases.
void keep_account_rows(Connection& database) {
  Bulk(database).run(fmt::format(R"(
    insert into accounts overriding system value {0} on conflict do nothing;
    update accounts a
    set (password_hash, is_admin, is_bot, is_organiser, is_muted, refuses_watchers, ban_reason, options)
      = (n.password_hash, n.is_admin, n.is_bot, n.is_organiser, n.is_muted, n.refuses_watchers, n.ban_reason, n.options)
    from ({0}) n where (a.id, a.name) = (n.id, n.name) and a is distinct from n;
    create temporary table kept as
      select id, n.is_deleted and not a.is_deleted as is_newly_deleted
      from accounts a join ({0}) n using (id, name))",
                                 newer_rows("accounts")));
}

void keep_credentials(Connection& database) {
  // An account that the replaced database has lost may have used any of its codes.
  database.run_script("delete from recovery_codes");
  database.run_script("update recovery_emails set code_hash = ''");
  for (const std::string_view table :
       {"account_keys", "recovery_codes", "imported_accounts", "shuns", "account_emails"}) {
    Bulk(database).run(fmt::format(
        R"(
      delete from {0} where account_id in (select id from kept);
      insert into {0} {1} and account_id in (select id from kept) {2})",
        table, newer_rows(table), table == "shuns" ? "and other_id in (select id from kept)" : ""));
  }
}

void keep_moderation(Connection& database) {
  Bulk(database).run(fmt::format(R"(
    delete from address_bans;
    insert into address_bans {};
    update server_state set is_registration_open = n.is_registration_open from ({}) n;
    insert into audit_log overriding system value {} on conflict do nothing;
    delete from forbidden_names;
    insert into forbidden_names {};
    delete from sanction_ends;
    insert into sanction_ends {} and (account_id is null or account_id in (select id from kept));
    delete from struck_results;
    insert into struck_results {} and result_id in (select id from guest_results))",
                                 newer_rows("address_bans"), newer_rows("server_state"),
                                 newer_rows("audit_log"), newer_rows("forbidden_names"),
                                 newer_rows("sanction_ends"), newer_rows("struck_results")));
}

void keep_host_keys(Connection& database) {
  Bulk(database).run(fmt::format(R"(
    delete from server_keys where purpose <> 'signing' and exists ({0});
    insert into server_keys {0})",
                                 newer_rows("server_keys") + " and purpose <> 'signing'"));
}

}  // namespace

// An entry with no `accounts_as_of` comes from a release that never kept newer accounts.
std::optional<std::int64_t> start_of_lost_account_changes(Connection& database) {
  const Rows rows = database.run(R"(
    select coalesce(data ->> 'accounts_as_of', data ->> 'backup_made_at')::bigint as since
    from replaced
    where source = 'restores' and data ->> 'accounts_as_of' is distinct from ''
      and data ->> 'signature' not in (select encode(signature, 'hex') from ledger where kind = 'restore')
    order by since limit 1)");
  return rows.empty() ? std::nullopt : std::optional(rows.front().number("since"));
}

void keep_newer_accounts(Connection& database) {
  keep_names(database);
  keep_account_rows(database);
  keep_credentials(database);
  for (const Row& row : database.run("select id from kept where is_newly_deleted")) {
    delete_account(database, {.id = row.number("id")});
  }
  keep_moderation(database);
  keep_hidden_names(database);
  database.run_script("drop table kept");
  keep_host_keys(database);
}

std::string newer_signing_secret(Connection& database) {
  const Rows rows = database.run(R"(
    select (data ->> 'secret')::bytea as secret from replaced
    where source = 'server_keys' and data ->> 'purpose' = 'signing')");
  return rows.empty() ? "" : rows.front().bytes("secret");
}

}  // namespace gloam::sql

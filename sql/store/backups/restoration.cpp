#include "sql/store/backups/restoration.hpp"

#include <fmt/core.h>

#include "sql/connection/bulk.hpp"
#include "sql/store/database/moves.hpp"
#include "sql/store/database/schema.hpp"

namespace gloam::sql {
namespace {

bool has_data(Connection& database) {
  return !database.run("select from server_keys union all select from accounts limit 1").empty();
}

// If a later Gloam wrote the database, its tables cannot be told from another program's.
void require_only_own_tables(Connection& database, std::int64_t applied) {
  for (const TableShape& table : stored_tables(database)) {
    if (applied == 0 || (applied <= known_migrations() && !is_named_by_migrations(table.name))) {
      throw std::runtime_error("the database has the table " + table.name +
                               ", which is not Gloam's: restore into a database of its own");
    }
  }
}

// The schema itself stays, because the user may have no right to create it again.
void drop_everything(Connection& database) {
  database.run_script(R"(
    do $$
    declare
      home oid := quote_ident(current_schema())::regnamespace;
      command text;
    begin
      for command in
        select format('drop %s if exists %s cascade', kind, name)
        from (select 'pg_class'::regclass as class, oid, oid::regclass::text as name,
                     case relkind when 'v' then 'view' when 'm' then 'materialized view'
                                  when 'S' then 'sequence' else 'table' end as kind,
                     case relkind when 'S' then 3 else 2 end as turn
              from pg_class where relnamespace = home and relkind in ('r', 'p', 'v', 'm', 'S')
              union all
              select 'pg_proc', oid, oid::regprocedure::text, 'routine', 1
              from pg_proc where pronamespace = home
              union all
              select 'pg_type', t.oid, t.oid::regtype::text, 'type', 4
              from pg_type t left join pg_class c on c.oid = typrelid
              where typnamespace = home and (typtype in ('e', 'd', 'r') or relkind = 'c')) o
        where not exists (select from pg_depend
                          where (classid, objid) = (o.class, o.oid) and deptype in ('e', 'i'))
        order by turn
      loop
        execute command;
      end loop;
    end $$)");
}

}  // namespace

Restoration::Restoration(Connection& database, std::int64_t migration, RestoreOptions terms)
    : database_(database), terms_(std::move(terms)) {
  prepare_for_bulk_work(database_);
  // A server that starts from now on waits here.
  database_.run("select pg_advisory_xact_lock(hashtext('gloam migrations'))");
  const std::int64_t applied = applied_migrations(database_);
  require_only_own_tables(database_, applied);
  if (applied > 0) {
    require_no_server(database_);
    if (!terms_.replaces && has_data(database_)) {
      throw std::runtime_error(
          "the database is not empty: restore into an empty one, or add --replace to lose what it "
          "holds");
    }
  }
  replaced_ = note_replaced_state(database_);
  if (applied > 0) {
    drop_everything(database_);
  }
  apply_migrations(database_, migration);
  suspend_constraints();
}

// Triggers would derive again what the backup has, and foreign keys would dictate an order.
void Restoration::suspend_constraints() {
  Bulk bulk(database_);
  for (const Row& key : database_.run(R"(
         select format('alter table %s drop constraint %I', conrelid::regclass, conname) as dropping,
                format('alter table %s add constraint %I %s;', conrelid::regclass, conname,
                       pg_get_constraintdef(oid)) as adding
         from pg_constraint
         where contype = 'f' and conparentid = 0
           and connamespace = quote_ident(current_schema())::regnamespace)")) {
    bulk.run(key.text("dropping"));
    constraints_script_ += key.text("adding");
  }
  for (const auto& [name, columns] : stored_tables(database_)) {
    bulk.run(fmt::format("alter table {0} disable trigger user; delete from only {0}", name));
    constraints_script_ += fmt::format("alter table {0} enable trigger user; analyze {0};", name);
    unloaded_tables_[name] = columns;
  }
  for (const Row& view : database_.run(R"(
         select format('refresh materialized view %I;', matviewname) as refreshing
         from pg_matviews where schemaname = current_schema())")) {
    constraints_script_ += view.text("refreshing");
  }
  sequences_ = stored_sequences(database_);
}

// The statement uses names from the catalogue, so no text from the backup is ever run.
bool Restoration::load_table(const TableShape& table, const std::function<std::string()>& next) {
  const auto own = unloaded_tables_.extract(table.name);
  if (own.empty()) {
    return false;
  }
  if (own.mapped() != table.columns) {
    throw std::runtime_error("the backup's table " + own.key() +
                             " has other columns than its migration gives it");
  }
  Bulk(database_).copy_in(fmt::format("copy {} ({}) from stdin", own.key(), own.mapped()), next);
  return true;
}

void Restoration::load_sequence(const std::string& name, std::int64_t last_value) {
  if (sequences_.contains(name) && last_value != 0) {
    database_.run("select setval($1, $2)", {name, last_value});
  }
}

RestoreOutcome Restoration::finish(std::int64_t backup_made_at) {
  if (!unloaded_tables_.empty()) {
    throw std::runtime_error("the backup lacks the table " + unloaded_tables_.begin()->first);
  }
  Bulk(database_).run(constraints_script_);
  apply_migrations(database_, known_migrations());
  check_replaced_state(database_, backup_made_at, replaced_);
  const auto code = move_code_of(database_);
  const bool is_move = code == terms_.expected_move;
  if (code && !is_move && !terms_.ignores_move) {
    throw std::runtime_error(
        "the backup is of a move to the code " + *code +
        ", which this data folder lacks or has used: name the right one with --data, or add "
        "--not-a-move to restore it as any backup, which unranks its unfinished games");
  }
  return record_restore(database_,
                        {.backup_made_at = backup_made_at,
                         .is_move = is_move,
                         .keeps_newer_accounts = terms_.keeps_newer_accounts},
                        replaced_);
}

}  // namespace gloam::sql

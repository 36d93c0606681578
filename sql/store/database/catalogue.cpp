#include "sql/store/database/catalogue.hpp"

#include "game/protocol/wire/crypto.hpp"

namespace gloam::sql {

std::vector<TableShape> stored_tables(Connection& database) {
  const Rows rows = database.run(R"(
    select quote_ident(relname) as name,
           (select string_agg(quote_ident(attname), ',' order by attnum) from pg_attribute
            where attrelid = c.oid and attnum > 0 and not attisdropped and attgenerated = '')
             as columns
    from pg_class c
    where relkind = 'r' and relnamespace = quote_ident(current_schema())::regnamespace
      and not exists (select from pg_depend
                      where (classid, objid, deptype) = ('pg_class'::regclass, c.oid, 'e'))
    order by relname)");
  std::vector<TableShape> tables;
  tables.reserve(rows.size());
  for (const Row& row : rows) {
    tables.push_back({row.text("name"), row.text("columns")});
  }
  return tables;
}

bool has_table(Connection& database, const std::string& name) {
  return !database
              .run("select from pg_tables where schemaname = current_schema() and tablename = $1",
                   {name})
              .empty();
}

Sequences stored_sequences(Connection& database) {
  Sequences sequences;
  for (const Row& row : database.run(R"(
         select quote_ident(sequencename) as name, last_value from pg_sequences
         where schemaname = current_schema())")) {
    sequences[row.text("name")] = row.number("last_value");
  }
  return sequences;
}

std::int64_t applied_migrations(Connection& database) {
  return has_table(database, "migrations") && has_table(database, "server_keys")
             ? database.run("select max(number) from migrations").front().number("max")
             : 0;
}

std::string lineage_of(Connection& database) {
  const Rows rows = database.run(R"(
    select to_char(min(applied_at) at time zone 'UTC', 'YYYYMMDDHH24MISSUS') as born
    from migrations)");
  return protocol::to_hex(protocol::digest(rows.front().text("born"))).substr(0, 8);
}

void prepare_for_bulk_work(Connection& database) {
  database.run_script(R"(
    select set_config(name, '0', true) from pg_settings
    where name in ('idle_in_transaction_session_timeout', 'statement_timeout', 'lock_timeout',
                   'transaction_timeout');
    set local datestyle = 'ISO';
    set local intervalstyle = 'postgres';
    set local timezone = 'UTC';
    set local extra_float_digits = 3;
    set local bytea_output = 'hex';
    set local row_security = off)");
}

}  // namespace gloam::sql

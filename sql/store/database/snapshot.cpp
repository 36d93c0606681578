#include "sql/store/database/snapshot.hpp"

#include <fmt/core.h>

#include "sql/connection/bulk.hpp"

namespace gloam::sql {

// A table that is rewritten after the snapshot looks empty from it, so migrations are kept out
// until the tables are locked. Their lock is then released, as every command takes it to start.
Snapshot::Snapshot(Connection& database) : database_(database) {
  database_.run("select pg_advisory_lock_shared(hashtext('gloam migrations'))");
  transaction_.emplace(database_);
  database_.run_script("set transaction isolation level repeatable read, read only");
  prepare_for_bulk_work(database_);
  migration_ = applied_migrations(database_);
  if (migration_ == 0) {
    throw std::runtime_error(
        "the database holds nothing of Gloam's, so there is nothing to back up");
  }
  const Rows rows = database_.run(R"(
    select floor(extract(epoch from now()))::bigint as now,
           current_setting('server_version_num')::integer / 10000 as version)");
  taken_at_ = rows.front().number("now");
  postgres_version_ = rows.front().text("version");
  tables_ = stored_tables(database_);
  for (const TableShape& table : tables_) {
    Bulk(database_).run(fmt::format("lock table {} in access share mode", table.name));
  }
  database_.run("select pg_advisory_unlock_shared(hashtext('gloam migrations'))");
}

void Snapshot::copy_rows(const TableShape& table,
                         const std::function<void(std::string_view)>& take) {
  Bulk(database_).copy_out(fmt::format("copy {} ({}) to stdout", table.name, table.columns), take);
}

}  // namespace gloam::sql

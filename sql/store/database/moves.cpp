#include "sql/store/database/moves.hpp"

#include <fmt/core.h>

#include <thread>

#include "sql/connection/bulk.hpp"
#include "sql/store/database/catalogue.hpp"
#include "sql/store/database/schema.hpp"

namespace gloam::sql {
namespace {

// A frozen node counts. A later backend that has reused a node's process id does not.
bool is_being_served(Connection& database) {
  database.run("select pg_stat_clear_snapshot()");
  return !database
              .run(R"(
    select from nodes join pg_stat_activity a on a.pid = backend_pid
    where a.pid <> pg_backend_pid() and datname = current_database()
      and coalesce(backend_start <= seen_at, true))")
              .empty();
}

}  // namespace

// The connections of a server that has just stopped take a moment to go.
void require_no_server(Connection& database) {
  for (int tries = 1; has_table(database, "nodes") && is_being_served(database); ++tries) {
    if (tries == 20) {
      throw std::runtime_error("a server is using the database: stop every `gloam serve` first");
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(100));
  }
}

std::optional<std::string> move_code_of(Connection& database) {
  const Rows rows = has_table(database, "moves") ? database.run("select code from moves") : Rows();
  return rows.empty() ? std::nullopt : std::optional(rows.front().text("code"));
}

void close_for_move(Connection& database, const std::string& code) {
  Transaction transaction(database);
  prepare_for_bulk_work(database);
  database.run("select pg_advisory_xact_lock(hashtext('gloam migrations'))");
  if (const auto earlier = move_code_of(database)) {
    if (*earlier != code) {
      throw std::runtime_error(
          "the database was closed for a move to another place, whose code is " + *earlier);
    }
    return;
  }
  if (applied_migrations(database) == 0) {
    throw std::runtime_error("the database holds nothing of Gloam's, so there is nothing to move");
  }
  require_no_server(database);
  apply_migrations(database, known_migrations());
  database.run("insert into moves (code) values ($1)", {code});
  // The constraints also stop a node that was cut off just now. A backup does not include them.
  for (const TableShape& table : stored_tables(database)) {
    if (table.name != "backups" && is_named_by_migrations(table.name)) {
      Bulk(database).run(fmt::format(
          "alter table {} add constraint closed_for_a_move check (false) not valid", table.name));
    }
  }
  transaction.commit();
}

}  // namespace gloam::sql

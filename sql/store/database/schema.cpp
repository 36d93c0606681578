#include "sql/store/database/schema.hpp"

#include <algorithm>
#include <array>

#include "sql/store/database/moves.hpp"

namespace gloam::sql {
namespace {

struct Migration {
  const char* name;
  Statement script;
};

constexpr auto migrations = std::to_array<Migration>({
#include "migrations.inc"
});

}  // namespace

void migrate(Connection& database) {
  if (move_code_of(database)) {
    throw std::runtime_error(
        "this database was closed when its server moved, and can only be backed up");
  }
  Transaction transaction(database);
  apply_migrations(database, known_migrations());
  transaction.commit();
}

void apply_migrations(Connection& database, std::int64_t last) {
  database.run_script(R"(
    select pg_advisory_xact_lock(hashtext('gloam migrations'));
    create table if not exists migrations (
      number integer primary key,
      name text not null,
      applied_at timestamptz not null default now()))");
  const std::size_t applied =
      database.run("select max(number) as last from migrations").front().number("last");
  if (applied > migrations.size()) {
    throw std::runtime_error("the database has migration " + std::to_string(applied) +
                             " from a later Gloam, and this one knows " +
                             std::to_string(migrations.size()) + ": upgrade Gloam");
  }
  for (std::size_t index = applied; index < static_cast<std::size_t>(last); ++index) {
    database.run_script(migrations.at(index).script);
    database.run("insert into migrations (number, name) values ($1, $2)",
                 {index + 1, migrations[index].name});
  }
}

std::int64_t known_migrations() { return std::ssize(migrations); }

bool is_named_by_migrations(const std::string& table) {
  const auto names_it = [&table](const Migration& migration) {
    const std::string_view script = migration.script.text;
    return script.find("table " + table + ' ') != std::string_view::npos ||
           script.find("rename to " + table + ';') != std::string_view::npos;
  };
  return table == "migrations" || std::ranges::any_of(migrations, names_it);
}

void create_database_if_missing(Connection& maintenance) {
  maintenance.run("select pg_advisory_lock(hashtext('gloam database'))");
  if (maintenance.run("select from pg_database where datname = 'gloam'").empty()) {
    maintenance.run_script("create database gloam");
  }
  maintenance.run("select pg_advisory_unlock(hashtext('gloam database'))");
}

}  // namespace gloam::sql

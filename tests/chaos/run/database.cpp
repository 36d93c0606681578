#include "tests/chaos/run/database.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <thread>

#include "ops/cli/storage/private_cluster.hpp"
#include "sql/connection/connection.hpp"
#include "tests/support/fixtures/basics.hpp"
#include "tests/support/fixtures/standby.hpp"

namespace gloam::chaos {
namespace {

// Small log segments that are never reused need the disk often. Commits are asynchronous unless a
// session asks otherwise, so a node that did not ask would be caught losing keys.
test::Words postgres_command(const std::string& folder) {
  using test::operator+;
  return test::without_root() + test::Words{postgres_program("postgres"),
                                            "-D",
                                            folder + "/cluster",
                                            "-k",
                                            folder,
                                            "--port=5432",
                                            "--listen_addresses=",
                                            "--wal_recycle=off",
                                            "--min_wal_size=2MB",
                                            "--max_wal_size=16MB",
                                            "--wal_keep_size=16MB",
                                            "--shared_buffers=16MB",
                                            "--synchronous_commit=off",
                                            "--synchronous_standby_names=walreceiver",
                                            "--wal_retrieve_retry_interval=100ms"};
}

bool gives_a_row(const std::string& url, sql::Statement query) {
  try {
    return !sql::Connection(url).run(query).empty();
  } catch (const sql::DatabaseError&) {
    return false;
  }
}

void kill_with_children(Service& postgres) {
  const std::vector<pid_t> family = postgres_processes(postgres);
  for (const pid_t process : family) {
    kill(process, SIGKILL);
  }
  postgres.kill();
  if (!test::eventually([&] { return std::ranges::none_of(family, test::is_alive); })) {
    throw std::runtime_error("PostgreSQL outlived SIGKILL");
  }
}

}  // namespace

std::filesystem::path postgres_program(std::string_view name) {
  return ops::postgres_programs({}) / name;
}

std::vector<pid_t> postgres_processes(Service& postgres) {
  if (!postgres.is_running()) {
    return {};
  }
  std::vector<pid_t> family = test::children_of(postgres.id(), "postgres");
  family.push_back(postgres.id());
  return family;
}

Database::Database(const Disk& disk) : root_(disk.folder()) {
  for (std::size_t number = 0; number < server_count; ++number) {
    std::filesystem::create_directory(folder_of(number));
    permissions(std::filesystem::path(folder_of(number)), std::filesystem::perms::all);
    servers_.at(number).emplace(postgres_command(folder_of(number)), SIGQUIT);
  }
  standby().kill();
  test::run_postgres_tool("initdb",
                          {"-D", folder_of(0) + "/cluster", "--username=overseer", "--no-sync",
                           "--auth=trust", "--encoding=UTF8", "--locale=C", "--wal-segsize=1"});
  await([&] { return gives_a_row(url_of_server(0), "select"); });
  make_standby();
  sql::Connection database(url_of_server(0));
  database.run("create role gloam login");
  database.run("create database gloam owner gloam");
}

std::string Database::folder_of(std::size_t number) const {
  return fmt::format("{}/server-{}", root_, number);
}

std::string Database::url_for(std::string_view role) const {
  return fmt::format("user={} dbname=gloam port=5432 host={},{} target_session_attrs=read-write",
                     role, folder_of(0), folder_of(1));
}

std::string Database::url_of_server(std::size_t number) const {
  return "user=overseer dbname=postgres port=5432 host=" + folder_of(number);
}

void Database::restart_if_down() {
  primary().restart_if_down();
  standby().restart_if_down();
}

void Database::await(const std::function<bool()>& is_ready) {
  if (!test::eventually([&] {
        restart_if_down();
        return is_ready();
      })) {
    throw std::runtime_error("PostgreSQL did not come up:\n" + primary().log_tail() +
                             standby().log_tail());
  }
}

bool Database::is_standby_following() const {
  return gives_a_row(url_of_server(primary_), R"(
    select from pg_stat_replication
    where sync_state = 'sync' and state = 'streaming'
      and flush_lsn >= (select redo_lsn from pg_control_checkpoint()))");
}

void Database::make_standby() {
  const std::string cluster = folder_of(1 - primary_) + "/cluster";
  std::filesystem::remove_all(cluster);
  test::copy_for_standby(url_of_server(primary_), cluster);
  standby().release();
  await([&] { return is_standby_following(); });
}

void Database::fail_over(bool loses_the_latest) {
  if (loses_the_latest) {
    const test::ProcessFreeze freeze(postgres_processes(standby()));
    std::this_thread::sleep_for(Milliseconds(300));
    kill_with_children(primary());
    kill_with_children(standby());
    standby().release();
  } else {
    kill_with_children(primary());
  }
  primary_ = 1 - primary_;
  await([&] {
    return gives_a_row(url_of_server(primary_) + " target_session_attrs=any",
                       "select where not pg_is_in_recovery() or pg_promote() is null");
  });
  make_standby();
}

}  // namespace gloam::chaos

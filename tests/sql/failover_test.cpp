#include <catch2/catch.hpp>

#include <future>

#include "sql/store/database/durability.hpp"
#include "sql/store/database/schema.hpp"
#include "sql/store/games/key_log.hpp"
#include "tests/support/fixtures/standby.hpp"

namespace gloam::sql {
namespace {

struct Replicated {
  test::Cluster primary;
  test::Standby standby{primary};
  Connection onlooker{primary.url()};

  void cancel_wait_for_standby() {
    REQUIRE(test::eventually([&] {
      return !onlooker
                  .run(
                      "select pg_cancel_backend(pid) from pg_stat_activity where wait_event = "
                      "'SyncRep'")
                  .empty();
    }));
  }
};

std::string folder_of_server(Connection& database) {
  return database.run("select current_setting('data_directory') as folder").at(0).text("folder");
}

std::string warnings_in_words(const Durability& durability) {
  std::string words;
  for (const std::string& warning : warnings_of(durability)) {
    words.append(warning).push_back('\n');
  }
  return words;
}

}  // namespace

TEST_CASE_METHOD(Replicated,
                 "a connection passes over a standby and leaves a primary that is demoted") {
  Connection database(standby.url_with_standby_first());
  CHECK(folder_of_server(database) == folder_of_server(onlooker));
  standby.promote();
  onlooker.run_script("alter system set default_transaction_read_only = on");
  onlooker.run("select pg_reload_conf()");
  REQUIRE(test::eventually([&] {
    return !database.run("select where current_setting('default_transaction_read_only')::boolean")
                .empty();
  }));
  CHECK_THROWS_WITH(database.run_script("create table moved ()"),
                    Catch::Contains("no longer takes writes"));
  database.run_script("create table moved ()");
  CHECK(folder_of_server(database) != folder_of_server(onlooker));
}

TEST_CASE_METHOD(Replicated,
                 "a connection leaves an old primary that still runs but cannot commit") {
  standby.make_synchronous();
  Connection database(standby.url_with_primary_first());
  standby.promote();
  CHECK_THROWS_WITH(database.run_script("create table moved ()"),
                    Catch::Contains("another host has become the primary"));
  database.run_script("create table moved ()");
  CHECK(folder_of_server(database) != folder_of_server(onlooker));
}

TEST_CASE("a slow statement stays with a server that has two names") {
  const test::Cluster cluster;
  const std::string url = cluster.url();
  Connection database(url + ',' + url.substr(url.rfind('=') + 1) + "/.");
  CHECK(database.has_other_hosts());
  Connection holder(url);
  holder.run("select pg_advisory_lock(1)");
  for (Connection* const each : {&database, &holder}) {
    each->run("select pg_stat_force_next_flush()");
  }
  const auto sessions = [&] {
    return holder.run("select sum(sessions) as count from pg_stat_database").at(0).number("count");
  };
  const std::int64_t before = sessions();
  auto slow = std::async(std::launch::async,
                         [&] { return database.run("select pg_advisory_lock(1)").size(); });
  // The only session that can begin now is the one that looks for another primary.
  CHECK(test::eventually([&] { return sessions() > before; }));
  holder.run("select pg_advisory_unlock(1)");
  CHECK(slow.get() == 1);
}

TEST_CASE_METHOD(Replicated,
                 "a write that the standby lacks is not taken as done even when it is repeated") {
  Connection database(primary.url());
  migrate(database);
  const Account ada = add_account(database, "ada", {}).value();
  const std::int64_t game =
      add_game(database, ada, {.player = "ada", .mode = "sprint"}, {}).value();
  const Lease lease = take_lease(database, game, 1).value().lease;
  const std::vector<Append> appends{
      {lease, 0, 1, protocol::encode_events({{protocol::key_event(protocol::key_of('.'))}})}};
  standby.make_synchronous();

  const std::vector<std::function<bool()>> writes{
      [&] { return append_events(database, appends).size() == 1; },
      [&] { return end_game(database, lease, {}); }};
  for (const auto& write : writes) {
    {
      const test::ProcessFreeze freeze(standby.processes());
      for (int attempt = 0; attempt < 2; ++attempt) {
        auto outcome = std::async(std::launch::async, write);
        cancel_wait_for_standby();
        CHECK_THROWS_WITH(outcome.get(), Catch::Contains("wait for the standby was cancelled"));
      }
    }
    CHECK(write());
  }
}

TEST_CASE_METHOD(Replicated, "a standby is warned of until it is synchronous") {
  CHECK_THAT(warnings_in_words(durability_of(onlooker)), Catch::Contains("no synchronous standby"));
  standby.make_synchronous();
  CHECK(test::eventually([&] { return warnings_of(durability_of(onlooker)).empty(); }));
  Connection hasty(primary.url(), "set synchronous_commit = local");
  CHECK_THAT(warnings_in_words(durability_of(hasty)),
             Catch::Contains("synchronous_commit = local"));
  standby.promote();
  CHECK(test::eventually([&] {
    return test::contains(warnings_in_words(durability_of(onlooker)), "is not connected");
  }));
}

TEST_CASE("each setting that could lose a commit has one warning that says what to do") {
  CHECK(warnings_of({}).empty());
  CHECK(warnings_of({.synchronous_commit = "local"}).empty());
  CHECK(warnings_of({.synchronous_commit = "remote_apply", .awaits_standby = true, .standbys = 2})
            .empty());
  const auto [durability, advice] = GENERATE(table<Durability, std::string>({
      {Durability{.fsync = false}, "set fsync = on"},
      {Durability{.full_page_writes = false}, "set full_page_writes = on"},
      {Durability{.synchronous_commit = "off"}, "set synchronous_commit = on"},
      {Durability{.synchronous_commit = "remote_write", .awaits_standby = true, .standbys = 1},
       "set synchronous_commit = on"},
      {Durability{.has_other_hosts = true}, "name it in synchronous_standby_names"},
      {Durability{.awaits_standby = true, .standbys = 2, .asynchronous_standbys = 1},
       "never promote it"},
      {Durability{.awaits_standby = true}, "start it"},
  }));
  CHECK(warnings_of(durability).size() == 1);
  CHECK_THAT(warnings_in_words(durability), Catch::Contains(advice));
}

}  // namespace gloam::sql

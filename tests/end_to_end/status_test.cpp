#include <catch2/catch.hpp>

#include "tests/support/fixtures/cluster.hpp"
#include "tests/support/fixtures/games.hpp"
#include "tests/support/fixtures/server.hpp"

namespace gloam::test {
namespace {

nlohmann::json status_beside(const Server& server, const Words& options = {}) {
  const Ran ran =
      server.gloam(Words{"status", "--json", "--set", "backup.every_hours=0"} + options);
  auto status = nlohmann::json::parse(ran.output);
  CHECK(ran.status == (status.at("problems").empty() ? 0 : 1));
  return status;
}

void await_problem(const Server& server, const std::string& problem, const Words& options = {}) {
  REQUIRE(eventually(
      [&] { return contains(status_beside(server, options).at("problems").dump(), problem); }));
}

void await_all_well(const Server& server) {
  REQUIRE(eventually([&] { return status_beside(server).at("ok") == true; }));
}

}  // namespace

TEST_CASE("status shows a server beside it and its database without it") {
  Server server({"--set", "node.name=north"});
  server.add_player("ada");
  Client player = server.play("ada");
  begin_game(player);
  nlohmann::json status;
  REQUIRE(eventually([&] {
    status = status_beside(server);
    return status.at("ok") == true && status.at("nodes").at(0).at("players") == 1;
  }));
  CHECK(status.at("database").at("role") == "primary");
  CHECK(status.at("database").at("bytes") > 1'000'000);
  CHECK(status.at("free_bytes") > 0);
  CHECK(status.at("games").at("live") == 1);
  const nlohmann::json node = status.at("nodes").at(0);
  CHECK(node.at("name") == "north");
  CHECK(node.at("ssh") == "127.0.0.1:" + std::to_string(server.port()));
  CHECK(node.at("web") == "127.0.0.1:" + std::to_string(server.web_port()));
  CHECK(node.at("ruleset") == server.game(1).at("ruleset"));
  CHECK(status.at("ruleset") == node.at("ruleset"));
  CHECK("gloam " + node.at("version").get<std::string>() + '\n' ==
        run({gloam_program(), "--version"}).output);

  server.stop(SIGTERM);
  const Ran ran = server.gloam({"status"});
  CHECK(ran.status == 1);
  CHECK_THAT(ran.output, Catch::Contains("0 live, 1 saved") &&
                             Catch::Contains("No node is serving.") && !Catch::Contains("north"));
  CHECK(run({gloam_program(), "status", "--data", server.scratch() / "typo"}).status == 2);
}

TEST_CASE("status names a dead node until it is back or long gone") {
  Cluster cluster;
  const Server north({"--set", "node.name=north"}, cluster.url());
  Server south({"--set", "node.name=south"}, cluster.url());
  south.stop(SIGKILL);
  await_problem(north, "node south has been silent");
  south.start({"--set", "node.name=south"});
  await_all_well(north);
  CHECK(status_beside(north).at("nodes").size() == 2);

  south.stop(SIGKILL);
  await_problem(north, "node south has been silent");
  north.database().run(
      "update node_reports set reported_at = now() - interval '25 hours' where name = 'south'");
  await_all_well(north);
  CHECK(status_beside(north).at("nodes").size() == 1);

  cluster.kill();
  await_problem(north, "cannot reach the database");
}

TEST_CASE("status minds backups and verdicts") {
  const Server server;
  sql::Connection database = server.database();
  await_problem(server, "no backup has been made", {"--set", "backup.every_hours=24"});
  database.run("insert into backups (made_at, bytes) values (now() - interval '5 hours', 2048)");
  await_all_well(server);
  CHECK_THAT(server.gloam({"status"}).output, Catch::Contains("5 h ago, 2.0 KiB"));
  await_problem(server, "no backup has been made for 5 h", {"--set", "backup.every_hours=2"});
  database.run("insert into backups (failure) values ('the disk is full')");
  await_problem(server, "the last backup failed: the disk is full");
  database.run("insert into backups (bytes) values (1)");
  await_all_well(server);
  database.run("insert into backups (failure, is_scheduled) values ('no folder', true)");
  database.run("insert into backups (bytes) values (1)");
  await_problem(server, "the last backup failed: no folder");
  database.run("insert into backups (bytes, is_scheduled) values (1, true)");
  await_all_well(server);

  server.add_player("ada");
  Client player = server.play("ada");
  give_up(begin_game(player));
  server.await_verdict(1);
  database.run("update games set verdict = 'rejected', ended_at = now() - interval '1 hour'");
  await_problem(server, "the verifier rejected 1 of the last day's games");
  database.run(
      "insert into verification_jobs (game_id, not_before) values (1, now() + interval '1 day')");
  await_problem(server, "for its verdict");
  CHECK(status_beside(server).at("games").at("to_verify") == 1);
}

}  // namespace gloam::test

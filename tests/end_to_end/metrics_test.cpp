#include "tests/end_to_end/scrape.hpp"
#include "tests/support/fixtures/cluster.hpp"
#include "tests/support/fixtures/games.hpp"

namespace gloam::test {

TEST_CASE("the metrics follow a game and its watchers and are all in the manual") {
  const Server server;
  const auto at_first = scrape(server);
  server.add_player("ada");
  {
    Client player = server.play("ada");
    begin_game(player);
    const auto before = scrape(server);
    player.type(".").await("Turn 1").type(".").await("Turn 2");
    await_metric(server, "gloam_keys_total", before.at("gloam_keys_total") + 2);
    Client watcher = server.watch("ada");
    watcher.await("Turn 2");
    Client guest = server.telnet();
    guest.type("lada\rwrong\r").await("do not match");
    const WebSocket tab(server.web_port(), "/socket/play");
    const WebSocket page(server.web_port(), "/socket/watch/ada");
    for (const auto& [series, value] :
         std::map<std::string, double>{{R"(gloam_connections{transport="ssh"})", 2},
                                       {R"(gloam_connections{transport="telnet"})", 1},
                                       {R"(gloam_connections{transport="browser"})", 1},
                                       {R"(gloam_watchers{on="terminal"})", 1},
                                       {R"(gloam_watchers{on="page"})", 1},
                                       {R"(gloam_logins_total{outcome="accepted"})", 1},
                                       {R"(gloam_logins_total{outcome="failed"})", 1},
                                       {R"(gloam_games_opened_total{how="begun"})", 1},
                                       {R"(gloam_web_requests_total{status="1xx"})", 2},
                                       {"gloam_players", 1},
                                       {"gloam_viewers", 2}}) {
      await_metric(server, series, value);
    }
    give_up(player);
  }
  CHECK(server.get("/nowhere").status == 404);
  for (const char* const series :
       {"gloam_games_ended_total", R"(gloam_verdicts_total{verdict="verified"})",
        R"(gloam_web_requests_total{status="4xx"})"}) {
    await_metric(server, series, 1);
  }
  for (const char* const series : {"gloam_players", "gloam_viewers", R"(gloam_watchers{on="page"})",
                                   R"(gloam_connections{transport="browser"})"}) {
    await_metric(server, series, 0);
  }

  const auto last = scrape(server);
  for (const std::string name :
       {"gloam_key_to_screen_seconds", "gloam_commit_seconds", "gloam_commit_batch_size"}) {
    CHECK(last.at(name + "_count") >= 3);
    CHECK(last.at(name + "_sum") > 0);
    CHECK(last.at(name + R"(_bucket{le="+Inf"})") == last.at(name + "_count"));
  }
  CHECK(last.at("process_resident_memory_bytes") > 1e6);
  CHECK(last.at("process_open_fds") > 3);
  CHECK(last.size() == at_first.size());
  const std::string manual = contents_of(source_folder() / "docs/reference/monitoring.md");
  for (const std::string& line : daemon::lines_of(server.get("/metrics").body)) {
    if (line.starts_with("# TYPE ")) {
      CHECK_THAT(manual, Catch::Contains('`' + line.substr(7, line.rfind(' ') - 7) + '`'));
    }
  }
}

TEST_CASE("refusals and engine faults are counted whatever the log's level") {
  const Server server({"--set", "limits.connections=1", "--set", "log.level=error"});
  server.add_player("ada");
  Client player = server.play("ada");
  begin_game(player);
  CHECK_THAT(server.ask({"who"}).errors, Catch::Contains("full"));
  CHECK(scrape(server).at(R"(gloam_refusals_total{limit="connection"})") == 1);
  for (const pid_t engine : server.engines()) {
    kill(engine, SIGKILL);
  }
  await_metric(server, "gloam_engine_faults_total", 1);
  CHECK(server.log().empty());
}

TEST_CASE("only the listed addresses read the metrics also behind a proxy") {
  const Server server(
      {"--set", "web.metrics_from=127.0.0.2, 192.0.2.0/24", "--set", "web.proxies=127.0.0.3"});
  const auto status_for = [&](const std::string& from, const std::string& claimed) {
    return server.get("/metrics", {"--interface", from, "-H", "X-Forwarded-For: " + claimed})
        .status;
  };
  CHECK(server.get("/metrics", {"--interface", "127.0.0.2"}).status == 200);
  CHECK(status_for("127.0.0.2", "198.51.100.1") == 403);
  CHECK(status_for("127.0.0.1", "192.0.2.1") == 403);
  CHECK(status_for("127.0.0.3", "192.0.2.1") == 200);
  CHECK(status_for("127.0.0.3", "198.51.100.1") == 403);
  CHECK(server.get("/healthz").status == 200);
}

TEST_CASE("by default no other machine reads the metrics") {
  const Server server({"--set", "web.proxies=127.0.0.1"});
  CHECK(server.get("/metrics", {"-H", "X-Forwarded-For: 192.0.2.1"}).status == 403);
  CHECK(server.get("/metrics").status == 200);
}

TEST_CASE("health and metrics answer while the database hangs or is unreachable") {
  Cluster cluster;
  const Server server({}, cluster.url());
  {
    sql::Connection database = server.database();
    database.run("set idle_in_transaction_session_timeout = 0");
    const sql::Transaction transaction(database);
    database.run("lock table node_reports");
    await_health(server, "the database is away");
    CHECK(server.get("/healthz").status == 503);
    CHECK(scrape(server).at("gloam_database_up") == 0);
  }
  await_health(server, "ok");
  cluster.kill();
  await_metric(server, "gloam_database_up", 0);
  CHECK(scrape(server).at("gloam_healthy") == 0);
  cluster.start();
  await_health(server, "ok");
  server.database().run("insert into backups (made_at) values (to_timestamp(1000000))");
  await_metric(server, "gloam_last_backup_timestamp_seconds", 1'000'000);
}

}  // namespace gloam::test

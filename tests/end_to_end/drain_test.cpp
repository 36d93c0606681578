#include <sys/socket.h>
#include <sys/un.h>

#include <array>

#include "daemon/play/blitz/blitz_clock.hpp"
#include "tests/end_to_end/scrape.hpp"
#include "tests/support/fixtures/cluster.hpp"
#include "tests/support/fixtures/games.hpp"
#include "tests/support/fixtures/tournaments.hpp"

namespace gloam::test {
namespace {

/// This drain is longer than any test waits, so an exit shows that the server did not wait it out.
Words long_drain() { return {"--set", "node.drain_seconds=3600"}; }

void begin_drain(const Server& server) {
  kill(server.id(), SIGTERM);
  await_health(server, "draining");
}

int await_drained(Server& server) {
  REQUIRE(eventually([&] { return !is_alive(server.id()); }));
  return server.stop(0);
}

std::string reason_for_closing(WebSocket& socket) {
  while (socket.receive()) {
  }
  return socket.close_reason();
}

}  // namespace

TEST_CASE("a drain lets the idle go and a player play on and ends when the last has left") {
  Server server(long_drain());
  server.add_player("ada");
  Client ada = server.lobby("ada");
  {
    Client first = server.play("ada");
    wait_until_turn(begin_game(first), 1);
  }
  Client player = server.resume("ada");
  player.await("Turn 1");
  Client watcher = server.watch("ada");
  watcher.await("Turn 1");
  WebSocket tab(server.web_port(), "/socket/play");
  WebSocket page(server.web_port(), "/socket/watch/ada");
  REQUIRE(tab.receive());
  REQUIRE(page.receive());
  ada.await("Quit");

  begin_drain(server);
  const std::string farewell = "The server is stopping. All games are saved.";
  ada.await(farewell).await_exit();
  watcher.await(farewell).await_exit();
  CHECK(reason_for_closing(tab) == farewell);
  CHECK(reason_for_closing(page) == farewell);
  CHECK(server.get("/healthz").status == 503);
  CHECK(scrape(server).at("gloam_draining") == 1);
  CHECK(server.get("/scores").status == 503);
  CHECK(WebSocket(server.web_port(), "/socket/play").status() == 503);
  CHECK_THAT(server.ask({"who"}).errors, Catch::Contains("refused"));
  CHECK(eventually([&] { return contains(server.gloam({"status"}).output, ": draining"); }));

  player.await("The server stops within").type(".").await("Turn 2");
  player.type("\x03").await("The server is stopping. Your game is saved.");
  CHECK(await_drained(server) == 0);
  CHECK_THAT(server.log(), Catch::Contains("event=draining players=1 seconds=3600"));
  server.start();
  server.resume("ada").await("Turn 2");
}

TEST_CASE("a drain is cut short by its deadline or a second signal and releases the games") {
  const int second_signal = GENERATE(0, SIGTERM, SIGINT);
  const Cluster cluster;
  Server server(second_signal == 0 ? Words{"--set", "node.drain_seconds=1"} : long_drain(),
                cluster.url());
  server.add_player("ada");
  Client player = server.play("ada");
  begin_game(player);
  kill(server.id(), SIGTERM);
  if (second_signal != 0) {
    player.await("The server stops within");
    kill(server.id(), second_signal);
  }
  player.await("The server is stopping. Your game is saved.");
  CHECK(await_drained(server) == 0);
  CHECK(server.database().run("select from leases where node_id is null").size() == 1);
  CHECK(server.database().run("select from node_reports").empty());
}

TEST_CASE("a hang-up signal disturbs no player") {
  const Server server;
  server.add_player("ada");
  Client player = server.play("ada");
  begin_game(player);
  kill(server.id(), SIGHUP);
  CHECK(eventually([&] { return contains(server.log(), "reloaded the settings"); }));
  player.type(".").await("Turn 1");
}

TEST_CASE("a drain ends and says goodbye while the database is unreachable") {
  Cluster cluster;
  Server server({"--set", "node.drain_seconds=1"}, cluster.url());
  server.add_player("ada");
  Client player = server.play("ada");
  begin_game(player);
  cluster.kill();
  player.type(".").await("Paused");
  CHECK(server.stop(SIGTERM) == 0);
  player.await("The server is stopping. Your game is saved.");
  CHECK_THAT(server.log(), Catch::Contains("event=games_not_released games=1"));
}

TEST_CASE("a drain waits for a running download") {
  Server server(long_drain());
  const std::string greeting = server.greeting();
  const std::string ruleset = greeting.substr(greeting.find("ruleset=") + 8, 16);
  const std::string url =
      "http://127.0.0.1:" + std::to_string(server.web_port()) + "/engines/" + ruleset;
  const Words download = GENERATE(true, false) ? server.ssh("play") + Words{"engine", ruleset}
                                               : Words{"curl", "-s", "--noproxy", "*", url};
  // The reader takes one byte, and then no more until the file appears.
  Process reader(
      Words{"sh", "-c",
            R"("$@" | { dd bs=1 count=1; until [ -e "$0" ]; do sleep 0.05; done; cat; })",
            server.scratch() / "go"} +
      download);
  REQUIRE(eventually([&] { return !reader.output().empty(); }));
  kill(server.id(), SIGTERM);
  REQUIRE(eventually([&] { return contains(server.log(), "event=draining"); }));
  server.scratch().write("go", "");
  reader.wait();
  CHECK((reader.output() == contents_of(real_engine())));
  CHECK(await_drained(server) == 0);
}

TEST_CASE("a drain stops a blitz clock while its player goes on") {
  Server server(long_drain());
  server.add_player("ada");
  create_tournament(
      server,
      cup_rules(
          "quick",
          "[blitz]\nmove_seconds = 1\nbank_seconds = 600\npauses = 1\npause_seconds = 600\n"));
  Client player = play_in(server, "ada", "quick");
  begin_game(player).await("Move 0:00").await_gone("Bank 10:00");
  begin_drain(server);
  player.await("The clock is stopped");
  // A running clock would be into the bank after ten beats of the loop.
  const double beats = scrape(server).at("gloam_loop_lag_seconds_count");
  REQUIRE(
      eventually([&] { return scrape(server).at("gloam_loop_lag_seconds_count") > beats + 15; }));
  player.type(".").await("Turn 1").type("\x03");
  CHECK(await_drained(server) == 0);

  server.start();
  std::vector<daemon::ClockNote> notes;
  for (const protocol::Event& event : server.unfinished_log(1)) {
    const auto note =
        daemon::ClockNote::decode(event.kind == protocol::EventKind::clock ? event.data : "");
    if (note && (!notes.empty() || note->then == daemon::ClockNote::Then::stopped)) {
      notes.push_back(*note);
    }
  }
  REQUIRE(notes.size() >= 2);
  CHECK(notes.back().then == daemon::ClockNote::Then::stopped);
  CHECK(notes.back().left.bank == notes.front().left.bank);
  CHECK(notes.back().left.pauses == 1);
}

TEST_CASE("systemd hears that the server is ready and alive and stopping") {
  const Scratch scratch;
  const std::string path = scratch / "notify";
  const daemon::Descriptor manager(socket(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC, 0));
  sockaddr_un address{.sun_family = AF_UNIX};
  path.copy(address.sun_path, sizeof address.sun_path - 1);
  REQUIRE(bind(manager.get(), reinterpret_cast<sockaddr*>(&address), sizeof address) == 0);
  std::filesystem::permissions(path, std::filesystem::perms::all);
  const auto await_state = [&](std::string_view state) {
    std::array<char, 256> bytes{};
    REQUIRE(eventually([&] {
      const ssize_t size = recv(manager.get(), bytes.data(), bytes.size(), MSG_DONTWAIT);
      return size > 0 && std::string_view(bytes.data(), size).starts_with(state);
    }));
  };
  const Cluster cluster;
  Process server({"env", "NOTIFY_SOCKET=" + path, "WATCHDOG_USEC=30000000", gloam_program(),
                  "serve", "--data", scratch / "data", "--database", cluster.url(), "--ssh", "off",
                  "--telnet", "off", "--web", "off"});
  await_state("READY=1");
  CHECK_THAT(server.output(), Catch::StartsWith("ready "));
  await_state("WATCHDOG=1");
  await_state("WATCHDOG=1");
  kill(server.id(), SIGTERM);
  await_state("STOPPING=1");
  CHECK(server.wait() == 0);
}

}  // namespace gloam::test

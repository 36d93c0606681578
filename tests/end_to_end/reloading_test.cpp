#include <catch2/catch.hpp>
#include <fmt/format.h>

#include <csignal>

#include "tests/end_to_end/recorded_entries.hpp"
#include "tests/support/fixtures/games.hpp"

namespace gloam::test {
namespace {

void reload(const Server& server, std::string_view outcome) {
  const std::size_t seen = server.log().size();
  kill(server.id(), SIGHUP);
  REQUIRE(eventually([&] { return contains(server.log().substr(seen), outcome); }));
}

}  // namespace

TEST_CASE_METHOD(RecordedEntries,
                 "SIGHUP takes up games, news and limits, and a faulty file changes nothing") {
  const Server server(with("[server]\nnews = 'Old news'\n"));
  server.add_player("ada");
  server.add_player("bob");
  Client player = server.play("ada");
  wait_until_turn(begin_game(player), 1);

  const std::string good =
      "[server]\nname = 'Hack House'\nnews = 'New news'\ngames = "
      "['nethack']\n[limits]\ngame_starts_per_hour = 1\n[backup]\nkeep = "
      "3\n[guests.games.nethack]\n";
  with(good);
  reload(server, "reloaded the settings");
  CHECK_THAT(server.log(), Catch::Contains("backup.keep has changed, but is read only at a start"));
  Client bob = server.lobby("bob");
  bob.await("New news").await("1) NetHack").await("Play Gloam");
  CHECK(bob.screen().starts_with(" Hack House"));
  bob.type("1p").await("NetHack, Copyright");
  CHECK(eventually([&] { return contains(server.get("/").body, "<h1>Hack House</h1>"); }));
  server.resume("ada", "descent").await("which is the limit");

  for (const auto& [fault, cause] :
       {std::pair("[guests.games.other]\ncomand = 'x'\n", "comand"),
        {"[guests.games.other]\ncommand = ['/no/such/game']\n", "other"},
        {"[announce]\nwebhooks = 'ftp://x'\n", "announce.webhooks"},
        {"]\n", "line 4"}}) {
    const std::size_t seen = server.log().size();
    with(std::string("[server]\nnews = 'Never seen'\n\n") + fault);
    reload(server, "nothing was reloaded");
    CHECK_THAT(server.log().substr(seen), Catch::Contains(cause));
  }
  CHECK(server.gloam({"check-settings", "--config", folder / "gloam.toml"}).status == 2);
  server.lobby().await("New news").await("1) NetHack");
  wait_until_turn(player, 2);
}

TEST_CASE("each port listens on several addresses, and the banner gives the public ones") {
  Server server;
  server.stop(SIGTERM);
  const auto on_both = [](const char* setting, int port) {
    return Words{"--set", fmt::format("{0}=127.0.0.1:{1}, 127.0.0.2:{1}", setting, port)};
  };
  Process restarted(
      Words{gloam_program(), "serve", "--data", server.scratch() / "data", "--telnet", "0", "--set",
            "backup.every_hours=0"} +
      on_both("ssh.listen", server.port()) + on_both("web.listen", server.web_port()) +
      Words{"--set", "ssh.address=play.example:2022", "--set", "web.url=https://gloam.example"});
  REQUIRE(eventually([&] { return contains(restarted.output(), "Signing key"); }));
  CHECK_THAT(restarted.output(), Catch::Contains("ssh -p 2022 play@play.example") &&
                                     Catch::Contains("https://gloam.example/") &&
                                     Catch::Contains("telnet gloam.example "));
  for (const char* const host : {"127.0.0.1", "127.0.0.2"}) {
    CHECK(run(server.ssh("play", {std::string("-oHostName=") + host}) + Words{"who"}).status == 0);
    CHECK(run({"curl", "-sf", "--noproxy", "*",
               fmt::format("http://{}:{}/healthz", host, server.web_port())})
              .status == 0);
  }
  restarted.stop(SIGINT);
  CHECK(restarted.wait() == 0);
}

TEST_CASE("an emptied data folder is not taken for a new server while its backups are at hand") {
  Server server;
  server.add_player("ada");
  std::filesystem::create_directories(server.scratch() / "data-backups");
  const std::string backup = server.scratch() / "data-backups/last.backup";
  REQUIRE(server.gloam({"backup", backup}).status == 0);
  server.stop(SIGTERM);
  std::filesystem::remove_all(server.scratch() / "data");
  for (int time = 0; time < 2; ++time) {
    CHECK_THROWS_WITH(server.start(), Catch::Contains("gloam restore " + backup));
  }
  REQUIRE(server.gloam({"restore", backup}).status == 0);
  server.start();
  server.lobby("ada").await("Logged in as ada");
}

}  // namespace gloam::test

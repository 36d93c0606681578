// Each shipped guest game, played to a verified result. NetHack is in guest_recorded_test.cpp.

#include <catch2/catch.hpp>

#include <csignal>

#include "tests/end_to_end/recorded_entries.hpp"

namespace gloam::test {
namespace {

struct ShippedGame : RecordedEntries {
  /// Kills the game's engine and the server, and returns the screen that the player had.
  static std::string kill_all(Server& server, const Words& settings, Client& player) {
    std::string screen = player.screen();
    kill(server.engines().at(0), SIGKILL);
    server.stop(SIGKILL);
    server.start(settings);
    return screen;
  }

  static void check_verified(const Server& server, const std::string& mode,
                             const std::string& fate) {
    const nlohmann::json game = server.await_verdict(1);
    CHECK(game["verdict"] == "verified");
    CHECK(game["mode"] == mode);
    CHECK(game["ranked"] == true);
    const auto result = nlohmann::json::parse(server.get("/api/v1/players/ada/guests").body).at(0);
    CHECK(result["fate"] == fate);
    CHECK(result["verified"] == true);
  }
};

}  // namespace

TEST_CASE_METHOD(ShippedGame, "recorded Crawl takes the mouse, survives kills, and has its dump") {
  const Words settings = with("[guests.games.crawl]\n");
  Server server(settings);
  server.add_player("ada");
  REQUIRE(run(server.ssh("ada") + Words{"options", "crawl", "--set"},
              "species = Minotaur\nbackground = Berserker\nweapon = mace\nmouse_input = true\n")
              .status == 0);
  Client first = server.resume("ada", "crawl");
  first.await("Minotaur of Trog").await("Time: 0.0").type("\x1b\x1bs").await("Time: 1.0");
  CHECK(contains(first.transcript(), "\x1b[?1006h"));
  first.type("S").await("Save game and exit?");
  const std::string screen = kill_all(server, settings, first);
  server.resume("ada", "crawl").await_screen(screen).type("Y").await("Your game is saved.");

  Client last = server.resume("ada", "crawl");
  last.await("Time: 1.0").type("\x1b\x1b\x11").await("Are you sure").type("yes\r");
  finish_with(last, "\x1b");
  check_verified(server, "crawl", "quit the game");
  CHECK_THAT(server.get("/games/1/dump.txt").body, Catch::Contains("Dungeon Crawl Stone Soup"));
}

TEST_CASE_METHOD(ShippedGame, "recorded Crawl keeps its seed from its player until the end") {
  const Server server(with("[guests.games.crawl]\n"));
  server.add_player("ada");
  REQUIRE(run(server.ssh("ada") + Words{"options", "crawl", "--set"},
              "species = Minotaur\nbackground = Berserker\nweapon = mace\n")
              .status == 0);
  Client player = server.resume("ada", "crawl");
  player.await("Time: 0.0").type("\x1b\x1b?V").await("This is Dungeon Crawl");
  player.type("\x1b\x1b#").await("dumped").type("?#").await("character file");
  player.type("\x1b\x1b\x11").await("Are you sure").type("yes\r");
  finish_with(player, "\x1b");
  check_verified(server, "crawl", "quit the game");
  const std::string line = server.get("/guests/crawl/logfile").body;
  const std::size_t start = line.find(":seed=") + 6;
  const std::string seed = line.substr(start, line.find_first_not_of("0123456789", start) - start);
  REQUIRE(seed.size() > 10);
  CHECK_FALSE(contains(player.transcript(), seed));
  CHECK_FALSE(contains(player.transcript(), "Game seed"));
}

TEST_CASE_METHOD(ShippedGame,
                 "recorded Angband survives kills, and ends when its character gives up") {
  const Words settings = with("[guests.games.angband]\n");
  Server server(settings);
  server.add_player("ada");
  REQUIRE(run(server.ssh("ada") + Words{"options", "angband", "--set"},
              "SaveVNLAdescriptionxxxxxxxxxxxxxxxxxada, dead (Quitting)")
              .status == 0);
  Client first = server.resume("ada", "angband");
  first.await("Press any key").type(" ").await("Female").type("a").await("Half-Troll");
  first.type("\x1b[B\r").await("Warrior").type("a").await("Point-based").type("\r");
  first.await("Total Cost").type("\r").await("Enter a name").type("\r");
  first.await("any other key to continue")
      .type("\r    ")
      .await("Cur AC")
      .type("\x1b\x1bi")
      .await("Select Item");
  const std::string before = kill_all(server, settings, first);
  Client second = server.resume("ada", "angband");
  second.await_screen(before)
      .type("\x1b\x18")
      .await_that("the save", [&](const std::string& screen) {
        second.type("\x1b");
        return contains(screen, "Your game is saved.");
      });

  Client last = server.resume("ada", "angband");
  last.await("Press any key")
      .type("     ")
      .await("Half-Elf")
      .type("\x1b\x1bQ")
      .await("suicide?")
      .type("y")
      .await("'@'")
      .type("@");
  finish_with(last, "\x1bqy");
  check_verified(server, "angband", "quit");
  CHECK_THAT(server.get("/games/1/dump.txt").body, Catch::Contains("RIP"));
}

TEST_CASE_METHOD(ShippedGame,
                 "a character of Crawl whose result goes to another log still ends the game") {
  const Server server(with("[guests.games.crawl]\n"));
  server.add_player("ada");
  REQUIRE(run(server.ssh("ada") + Words{"options", "crawl", "--set"},
              "species = Minotaur\nbackground = Berserker\nweapon = mace\ngame_seed = 1\n")
              .status == 0);
  Client player = server.resume("ada", "crawl");
  player.await("Time: 0.0").type("\x1b\x1b\x11").await("Are you sure").type("yes\r");
  finish_with(player, "\x1b");
  CHECK(server.await_verdict(1)["verdict"] == "reported");
}

TEST_CASE_METHOD(ShippedGame,
                 "a game of NetHack that is over is recorded when its player disconnects") {
  const Server server(with("[guests.games.nethack]\n"));
  server.add_player("ada");
  Client player = server.resume("ada", "nethack");
  begin_nethack(player);
  player.type("\x1b\x1b#quit\r").await("Really quit?").drop_connection();
  REQUIRE(eventually([&] { return server.game(1)["state"] == "saved"; }));
  server.resume("ada", "nethack")
      .await("Really quit?")
      .type("y")
      .await("identified")
      .drop_connection();
  check_verified(server, "nethack", "quit");
}

TEST_CASE_METHOD(ShippedGame, "recorded Moria is saved, and its result is read from its scores") {
  const Server server(with("[guests.games.moria]\n"));
  server.add_player("ada");
  Client first = server.resume("ada", "moria");
  first.await("press any key")
      .type(" ")
      .await("Choose a race")
      .type("am\x1b")
      .await("Choose a class")
      .type("aAda\r ");
  first.await("Town level").type("\x18").await_that("the save", [&](const std::string& screen) {
    first.type("\x1b");
    return contains(screen, "Your game is saved.");
  });
  CHECK(server.game(1)["state"] == "saved");

  Client last = server.resume("ada", "moria");
  last.await("press any key")
      .type("    ")
      .await("Town level")
      .type("\x1bQ")
      .await("want to quit?")
      .type("y");
  finish_with(last, "\x1b");
  check_verified(server, "moria", "quit");
  CHECK_THAT(server.get("/guests/moria/xlogfile").body, Catch::Contains("role=Level 1 Warrior"));
}

TEST_CASE_METHOD(ShippedGame, "recorded Slash'EM has its result read from its logfile") {
  const Server server(with("[guests.games.slashem]\n"));
  server.add_player("ada");
  Client player = server.resume("ada", "slashem");
  // Esc would open a menu.
  player.await("Shall I pick")
      .type("y")
      .await("--More--")
      .type("        #quit\r")
      .await("Really quit?")
      .type("y");
  finish_with(player, "q\r");
  check_verified(server, "slashem", "quit");
}

}  // namespace gloam::test

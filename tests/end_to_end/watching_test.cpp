#include <catch2/catch.hpp>

#include "game/ui/game.hpp"
#include "tests/support/fixtures/games.hpp"
#include "tests/support/fixtures/server.hpp"

namespace gloam::test {

namespace {

std::string below_top_row(const std::string& screen) { return screen.substr(screen.find('\n')); }

struct WatchedServer {
  WatchedServer() {
    for (const char* const name : {"ada", "bob", "eve"}) {
      server.add_player(name);
    }
    player.emplace(server.ssh("ada", {"-t"}) + Words{"play sprint --seed moth"},
                   Window{.locale = "C.UTF-8"});
    begin_game(*player);
  }

  Server server;
  std::optional<Client> player;
};

}  // namespace

TEST_CASE_METHOD(WatchedServer,
                 "a stranger is watching within two keys in a terminal of their own kind") {
  const protocol::Setup setup = practice_setup("moth");
  Client small = server.lobby("play", {.term = "vt100"});
  small.await("Playing now: 1").type("w\r").await("LIVE");
  Client large = server.watch("ADA", "bob", {.size = {120, 41}});
  player->await("Watching: bob, a visitor").type(".");
  small.await_that("the game", [&](const auto& screen) {
    return below_top_row(screen) == below_top_row(screen_after(setup, "\r."));
  });
  large.await_that("the game", [&](const auto& screen) {
    return screen.starts_with(screen_after(setup, "\r.", {120, 40}));
  });
  CHECK(std::ranges::all_of(small.transcript(), [](unsigned char byte) { return byte < 0x80; }));

  small.type("c").await("Resistances").type("i").await_gone("Resistances").type("q");
  wait_until_turn(*player, 2);
  small.await("Turn 2").type("r").await("End live").type("\x1b[H").await("Who goes down");
  wait_until_turn(*player, 3);
  small.type("\x1b[F").await("LIVE").await("Turn 3");
  CHECK(typed(server.unfinished_log(1)) == "\r...");
  CHECK(server.watch("nobody").await("is not playing").await_exit() == 1);
}

TEST_CASE_METHOD(WatchedServer,
                 "watchers share an engine and stay through a reconnection to the end") {
  Client first = server.watch("ada");
  Client second = server.watch("ada", "bob");
  first.await("Turn 0");
  second.await("Turn 0");
  CHECK(server.engines().size() == 2);
  player->drop_connection();
  first.await("The player has left");
  Client again = server.resume("ada");
  wait_until_turn(again.await("Watching: bob, a visitor"), 1);
  first.await("LIVE").await("Turn 1");
  give_up(again);
  server.await_verdict(1);
  CHECK(first.await("Game over").type("d").await("How it ended").type("qq").await_exit() == 0);
}

TEST_CASE_METHOD(WatchedServer, "chat reaches the player and the watchers and never the log") {
  Client bob = server.watch("ada", "bob");
  Client eve = server.watch("ada", "eve");
  Client guest = server.watch("ada");
  guest.await("LIVE").type("t").await("first register");
  eve.await("LIVE");
  bob.await("LIVE").type("tmind the rat\r");
  player->await("<bob> mind the rat")
      .type(
          "\x14"
          "thanks\r\r")
      .await("Turn 0");
  guest.await("<ada> thanks");
  wait_until_turn(*player, 1);
  CHECK(typed(server.unfinished_log(1)) == "\r.");

  eve.await("<bob> mind").type("t/mute bob\r").await("You will not see").await_gone("<bob>");
  // An escape sequence is no key, a C1 control is no text, and other text gets a stand-in.
  bob.type(
      "a\x1b[2Jb\xc3\xa9\xc2\x9b"
      "c\r");
  player->await("<bob> abec").type("\x14last\r");
  CHECK_FALSE(contains(player->transcript(), "\xc2\x9b"));
  CHECK_FALSE(contains(eve.await("<ada> last").screen(), "<bob>"));

  player->type(" /block bob\r").await("Blocked bob");
  CHECK(bob.await("does not want to be watched").await_exit() == 1);
  server.watch("ada", "bob").await("does not want to be watched");
  player->type("/private\r");
  guest.await("does not want to be watched");
  eve.await("does not want to be watched");
  player->await("Nobody is watching").type("/public\r").await("can be watched now");
  server.watch("ada").await("LIVE");
}

TEST_CASE_METHOD(WatchedServer, "the live list sorts and keeps up") {
  Client bob = server.play("bob");
  begin_game(bob);
  Client list = server.lobby();
  list.type("w").await("Player*").await("Watchman");
  const auto await_first = [&](const std::string& name) { list.await(">" + name); };
  await_first("ada");
  list.type("sss").await("Turn*");
  wait_until_turn(bob, 1);
  await_first("bob");
  list.type("r");
  await_first("ada");
  player->drop_connection();
  list.await_gone("ada");
}

TEST_CASE_METHOD(WatchedServer, "surfing moves to the game that is more dramatic") {
  Client surfer = server.lobby();
  surfer.type("c").await("SURF").await("| ada");
  const protocol::Replay death = bot_replay("died");
  Client bob = server.play("bob", {"--seed", death.setup.seed_text});
  // Bob plays up to his last moment alive, before any menu that the last command opened.
  ui::Game game(death.setup);
  auto brink = death.log.begin();
  for (auto event = death.log.begin(); !game.has_ended(); ++event) {
    const int turns = game.turns();
    game.apply(*event);
    brink = game.turns() > turns && !game.has_ended() ? event + 1 : brink;
  }
  bob.type(typed({death.log.begin(), brink}));
  surfer.await("| bob");
  bob.type(typed({brink, death.log.end()}));
  // The ending is shown for only some seconds, so it is looked for in all that was sent.
  CHECK(contains(surfer.await("| ada").transcript(), "d:dump"));
}

TEST_CASE_METHOD(WatchedServer,
                 "a revealed game is replayed in the lobby and taken over as practice") {
  Client ranked = server.play("bob");
  wait_until_turn(begin_game(ranked), 2);
  Client eve = server.lobby("eve");
  eve.type("gr").await("secret until it has ended");
  give_up(ranked);
  server.await_verdict(2);

  eve.type("r")
      .await("key ")
      .type("g1\r")
      .await("Turn 1")
      .await("Paused")
      .type("t")
      .await("ake over")
      .type("y");
  eve.await("| eve").await("Turn 1");
  give_up(wait_until_turn(eve, 2));
  const auto fork = server.await_verdict(3);
  CHECK(fork.at("verdict") == "verified");
  CHECK(fork.at("ranked") == false);
  CHECK(fork.at("world_commitment") == server.game(2).at("world_commitment"));
  CHECK(server.list({"scores"}).size() == 1);
}

TEST_CASE_METHOD(WatchedServer, "a watcher's window can have any size") {
  Client watcher = server.watch("ada", "play", {.size = {10, 10}});
  watcher.await("80x24");
  for (const protocol::Size size : {protocol::Size{255, 30}, {271, 24}}) {
    watcher.resize({60, 15});
    watcher.await("needs a window of 80x24").resize(size);
    watcher.await("Turn 0");
  }
  server.watch("ada", "play", {.size = {60000, 60000}}).await("Turn 0");
  server.watch("ada", "play", {.size = {0, 0}}).await("Turn 0");
}

TEST_CASE_METHOD(WatchedServer, "leaving the chat gives back a clean screen") {
  const std::string expected = screen_after(practice_setup("moth"), "\r");
  Client client = server.resume("ada", "", {.term = "tmux-256color"});
  client.await_screen(expected).type("\x14/private\r").await("Nobody can watch");
  Client surfer = server.lobby();
  surfer.type("c").await("Waiting for somebody");
  client.type("\r").await_screen(expected).type("\x14/public\r");
  surfer.await("SURF");
}

TEST_CASE_METHOD(WatchedServer, "only its player learns how a private game stands") {
  wait_until_turn(*player, 3);
  Client lobby = server.lobby();
  lobby.await("Watch").type("w").await("Watch a game").await("ada");
  player->type("\x14/private\r").await("Nobody can watch");
  lobby.await("Nobody is playing");

  CHECK(server.list({"who"}).empty());
  for (const auto& game :
       {server.list({"games", "ada"}).at(0), server.list({"games"}).at(0),
        nlohmann::json::parse(server.get("/api/v1/games/1").body),
        nlohmann::json::parse(server.get("/api/v1/games?state=saved").body).at(0)}) {
    CHECK(game.at("state") == "saved");
    CHECK(game.at("turns") == 0);
    CHECK(game.at("place").is_null());
  }
  CHECK_THAT(run(server.ssh("bob") + Words{"games", "ada"}).output, Catch::Contains("- private"));
  const auto own = nlohmann::json::parse(run(server.ssh("ada") + Words{"games", "--json"}).output);
  CHECK(own.at(0).at("state") == "live");
  CHECK(own.at(0).at("turns") == 3);

  player->drop_connection();
  REQUIRE(eventually([&] {
    return server.database().run("select from leases where node_id is not null").empty();
  }));
  server.watch("ada").await("does not want to be watched");
}

}  // namespace gloam::test

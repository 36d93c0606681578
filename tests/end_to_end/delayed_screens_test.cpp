#include <catch2/catch.hpp>

#include "tests/support/fixtures/games.hpp"
#include "tests/support/fixtures/tournaments.hpp"
#include "tests/web_scoreboard/watching_page.hpp"

namespace gloam::test {
namespace {

/// Ada played two turns two hours ago, and has come back. Screens are an hour late.
struct HourLate {
  HourLate() {
    for (const char* const name : {"ada", "bob", "com"}) {
      server.add_player(name);
    }
    create_tournament(
        server,
        cup_rules("cup", "shared_seed = true\ncommentators = [\"com\"]\nscreen_delay = 3600"));
    Client first = play_in(server, "ada", "cup");
    wait_until_turn(begin_game(first), 2).type("\x03").await_exit();
    backdate_attach();
    ada.emplace(server.ssh("ada", {"-t"}) + Words{"play --tournament cup"});
    ada->await("Turn 2");
  }

  void backdate_attach() const {
    sql::Connection database = server.database();
    protocol::Log events = protocol::decode_events(
        database.run("select events from log_chunks where first_event = 0").at(0).bytes("events"));
    REQUIRE(events.at(0).kind == protocol::EventKind::attach);
    events.at(0).value -= 7200;
    database.run("update log_chunks set events = $1 where first_event = 0",
                 {sql::Binary{protocol::encode_events(events)}});
  }
  void set_delay(int seconds) const {
    server.database().run("update tournaments set screen_delay_seconds = $1", {seconds});
  }

  Server server;
  std::optional<Client> ada;
};

}  // namespace

TEST_CASE_METHOD(HourLate, "a terminal shows a stranger no key that is younger than the delay") {
  Client bob = server.watch("ada", "bob");
  Client commentator = server.watch("ada", "com");
  bob.await("DELAYED 1 h The player has left").await("Turn 2");
  wait_until_turn(*ada, 4);
  commentator.await("LIVE").await("Turn 4").type("tshe is resting\r").await("<com> she");
  ada->drop_connection();
  Client again = play_in(server, "ada", "cup");
  give_up(again.await("Turn 4"));
  server.await_verdict(1);

  set_delay(3540);
  CHECK(turn_on(bob.await("DELAYED 59 min The player has left").screen()) == 2);
  CHECK_FALSE(contains(bob.transcript(), "<com>"));
  bob.type("r").await("End live").await("/3 ");  // The three keys are Enter and two waits.
  bob.type("\x1b[F").await("DELAYED").await("Turn 2");

  set_delay(1);
  bob.await("DELAYED 1 s Game over").await("Gave up.").await("in 4 turns");
}

TEST_CASE_METHOD(HourLate, "the site shows no key that is younger than the delay") {
  WatchingPage page(server.web_port(), "/socket/watch/ada");
  CHECK(page.await_state("left").await("Turn 2").latest("delay") == "1 h");
  wait_until_turn(*ada, 4);
  give_up(*ada);
  server.await_verdict(1);

  set_delay(3540);
  page.await_that([&] { return page.latest("delay") == "59 min"; });
  WatchingPage latecomer(server.web_port(), "/socket/watch/ada");
  for (WatchingPage* const each : {&page, &latecomer}) {
    CHECK(turn_on(each->await("Turn ").screen()) == 2);
    CHECK(each->latest("status").at("turns") == "2");
    CHECK(each->latest("show").at("state") == "left");
  }
  WatchingPage wall(server.web_port(), "/socket/wall");
  CHECK(turn_on(wall.await("Turn ", "1").screen("1")) == 2);
  CHECK(wall.latest("tiles").at(0).at("place") == "Delayed by 59 min");
  CHECK(contains(server.get("/watch/ada").body, "Delayed by <span>59 min"));
  CHECK(server.get("/games/1/dump.txt").status == 403);

  set_delay(1);
  page.await_state("ended").await("This game has ended");
  server.database().run("update tournaments set screen_delay_seconds = null");
  page.await_state("withheld");
}

}  // namespace gloam::test

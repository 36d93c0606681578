#include <catch2/catch.hpp>

#include <csignal>

#include "daemon/base/system/text.hpp"
#include "tests/support/fixtures/cluster.hpp"
#include "tests/support/fixtures/games.hpp"
#include "tests/support/fixtures/server.hpp"
#include "tests/support/fixtures/tournaments.hpp"
#include "tests/web_scoreboard/watching_page.hpp"

namespace gloam::test {
namespace {

/// Two nodes on one database. Their clients have the same key.
struct TwoWatchedNodes {
  TwoWatchedNodes() {
    for (const char* const name : {"ada", "bob", "eve"}) {
      east.add_player(name);
    }
    std::filesystem::copy_file(east.scratch() / "key", west.scratch() / "key",
                               std::filesystem::copy_options::overwrite_existing);
    std::filesystem::copy_file(east.scratch() / "key.pub", west.scratch() / "key.pub",
                               std::filesystem::copy_options::overwrite_existing);
  }

  Cluster cluster;
  Server east{{}, cluster.url()};
  Server west{{}, cluster.url()};
};

}  // namespace

TEST_CASE_METHOD(TwoWatchedNodes,
                 "a watcher follows a game from node to node and through a death of one") {
  Client first = east.play("ada", {"--seed", "moth"});
  begin_game(first);
  Client watcher = west.watch("ADA", "bob", {.size = {120, 41}});
  const auto await_game = [&](const std::string& keys) {
    const std::string expected = screen_after(practice_setup("moth"), keys, {120, 40});
    watcher.await_that("the game", [&](const auto& screen) {
      return screen.starts_with(expected) && contains(screen, "LIVE");
    });
  };
  wait_until_turn(first.await("Watching: bob"), 1);
  await_game("\r.");
  watcher.type("c").await("Resistances").type("c").await_gone("Resistances");
  watcher.type("r").await("End live").type("\x1b[H").await("Who goes down");
  wait_until_turn(first, 2);
  watcher.type("\x1b[F");
  await_game("\r..");

  Client second = west.resume("ada");
  wait_until_turn(second.await("Watching: bob").await("Turn 2"), 3);
  await_game("\r...");
  Client third = east.resume("ada");
  wait_until_turn(third.await("Watching: bob").await("Turn 3"), 4);
  await_game("\r....");

  east.stop(SIGKILL);
  watcher.await("The player has left");
  east.start();
  Client fourth = east.resume("ada");
  wait_until_turn(fourth.await("Turn 4"), 5);
  await_game("\r.....");
  give_up(fourth);
  watcher.await("Game over").await("Gave up.");
  CHECK(watcher.type("d").await("How it ended").type("qq").await_exit() == 0);
}

TEST_CASE_METHOD(TwoWatchedNodes, "watchers and their chat span nodes") {
  Client ada = east.play("ada");
  begin_game(ada);
  Client eve = east.watch("ada", "eve", {.size = {100, 30}});
  Client bob = west.watch("ada", "bob", {.size = {100, 30}});
  {
    const WatchingPage browser(west.web_port(), "/socket/watch/ada");
    ada.await("Watching: bob, eve, a visitor");
    bob.await("Watching: 3");
  }
  ada.await("Watching: bob, eve (").type("\x14");
  eve.await("Watching: 2").type("t");
  bob.type("tone\rtwo\r");
  eve.await("<bob> two").type("three\r");
  ada.await("<eve> three").type("four\r");
  for (Client* const reader : {&ada, &bob, &eve}) {
    reader->await_that("each line once and in order", [](const std::string& screen) {
      std::string heard;
      for (const std::string& row : daemon::lines_of(screen)) {
        const std::string_view line = daemon::trimmed(row);
        heard += line.starts_with('<') && line.find("> ") == 4 ? line : "";
      }
      return heard == "<bob> one<bob> two<eve> three<ada> four";
    });
  }

  eve.type("/mute bob\r").await("You will not see").await_gone("<bob>");
  bob.type("five\r");
  ada.await("<bob> five").type("six\r");
  CHECK_FALSE(contains(eve.await("<ada> six").screen(), "<bob>"));

  ada.type("/block bob\r");
  CHECK(bob.await("does not want to be watched").await_exit() == 1);
  west.watch("ada", "bob").await("does not want to be watched");
  Client guest = west.watch("ada");
  ada.await("Watching: eve, a visitor");
  west.stop(SIGKILL);
  ada.await_gone("a visitor").await("Watching: eve");
}

TEST_CASE_METHOD(TwoWatchedNodes, "the live list and surfing cover all nodes") {
  Client surfer = west.lobby();
  surfer.type("c").await("Waiting for somebody");
  Client ada = east.play("ada");
  begin_game(ada);
  surfer.await("SURF").await("| ada");
  Client bob = west.play("bob");
  begin_game(bob);
  CHECK(west.list({"who"}).size() == 2);

  Client list = west.lobby();
  list.await("Playing now: 2").type("w").await(">ada").type("sss").await("Turn*");
  wait_until_turn(bob, 1);
  list.await(">bob");
  wait_until_turn(ada, 2);
  list.await(">ada").type("\r").await("LIVE").await("| ada").type("q").await("Turn*");
  east.stop(SIGKILL);
  list.await_gone("ada").await(">bob");
  surfer.await("| bob");
}

TEST_CASE_METHOD(TwoWatchedNodes, "a withheld game is late at every node and has a chat apart") {
  east.add_player("com");
  create_tournament(
      east, cup_rules("cup", "shared_seed = true\ncommentators = [\"com\"]\nscreen_delay = 3600"));
  Client ada = play_in(east, "ada", "cup");
  wait_until_turn(begin_game(ada), 2);
  Client commentator = west.watch("ada", "com");
  Client bob = west.watch("ada", "bob");
  Client eve = east.watch("ada", "eve");
  bob.await("DELAYED 1 h").type("t");
  eve.await("DELAYED 1 h").type("t");
  commentator.await("LIVE").await("Turn 2").type("tshe is resting\r").await("<com> she");
  bob.type("any news\r");
  CHECK_FALSE(contains(eve.await("<bob> any news").screen(), "<com>"));
  CHECK_FALSE(contains(bob.await("<bob> any news").screen(), "<com>"));
  CHECK_FALSE(contains(bob.screen(), "Turn 2"));
  CHECK_FALSE(contains(commentator.type("still\r").await("<com> still").screen(), "<bob>"));
  CHECK_FALSE(contains(ada.await("Watching: com (").screen(), "<com>"));
  west.lobby().type("w").await(">ada").await("withheld");

  east.database().run("update tournaments set screen_delay_seconds = null");
  bob.await("is withheld");
  west.watch("ada").await("is withheld");
}

}  // namespace gloam::test

#include <catch2/catch.hpp>
#include <fmt/core.h>

#include <csignal>

#include "daemon/base/system/text.hpp"
#include "tests/support/fixtures/cluster.hpp"
#include "tests/support/fixtures/games.hpp"
#include "tests/support/fixtures/server.hpp"
#include "tests/support/fixtures/tournaments.hpp"

namespace gloam::test {
namespace {

using Catch::Contains;

/// Ada plays at one node and Bob at another. The town is safe, so every key there takes a turn.
struct PairOnTwoNodes {
  PairOnTwoNodes() {
    for (const char* const name : {"ada", "bob", "eve"}) {
      east.add_player(name);
    }
    for (const char* const file : {"key", "key.pub"}) {
      std::filesystem::copy_file(east.scratch() / file, west.scratch() / file,
                                 std::filesystem::copy_options::overwrite_existing);
    }
  }

  Client seat_ada() const { return east.resume("ada", "descent --with bob"); }
  Client seat_bob() const { return west.resume("bob", "descent --with ada"); }

  Cluster cluster;
  Server east{{}, cluster.url()};
  Server west{{}, cluster.url()};
};

int keys_of_seat(const protocol::Log& log, int seat, char key) {
  return static_cast<int>(std::ranges::count_if(log, [&](const protocol::Event& event) {
    return event.kind == protocol::EventKind::key && event.seat == seat &&
           event.key() == protocol::key_of(key);
  }));
}

Client& take_a_turn(Client& client) {
  const int before = turn_on(client.screen());
  client.type(".").await_that("a later turn",
                              [&](const std::string& screen) { return turn_on(screen) > before; });
  return client;
}

void leave_for_good(Client& client) { client.type("Q").await("Leave this party").type("yes\r"); }

}  // namespace

TEST_CASE_METHOD(
    PairOnTwoNodes,
    "a party on two nodes plays one game, which verifies and is in each member's list") {
  Client ada = seat_ada();
  ada.await("Waiting for bob");
  Client bob = seat_bob();
  ada.await("Who goes down with bob").type("\r").await("not begun");
  bob.await("Who goes down with ada").type("b").await("Turn 0");
  ada.await("bob sets out");
  // Both type at once, and enough for several checkpoints.
  ada.type(std::string(150, '.') + "tc").await("You hand bob");
  bob.type(std::string(150, '.'))
      .await("Oil")
      .type("\x14")
      .await("Talk to your party")
      .type("hello\r");
  ada.await("<bob> hello");
  const std::int64_t id = east.newest_game_id();
  const std::string number = std::to_string(id);
  const protocol::Log log = east.unfinished_log(id);
  CHECK((keys_of_seat(log, 0, '.') == 150 && keys_of_seat(log, 1, '.') == 150));
  CHECK(protocol::count_events(log, protocol::EventKind::checkpoint) > 0);

  Client watcher = east.watch("bob", "eve");
  watcher.await("1-2:eyes").await("1 ada").type("1").await("2 bob");
  leave_for_good(ada);
  bob.await("ada gives up");
  ada.await("You have given up").type("\t").await("You are watching bob");
  leave_for_good(bob);
  ada.await("The game is over");
  bob.await("The game is over");
  const auto game = east.await_verdict(id);
  CHECK(game.at("verdict") == "verified");
  CHECK(game.at("members") == nlohmann::json{"ada", "bob"});
  CHECK(east.list({"games", "bob"}).at(0).at("id") == id);
  CHECK(nlohmann::json::parse(run(east.ssh("bob") + Words{"export"}).output).at("games").size() ==
        1);
  CHECK_THAT(east.get("/api/v1/players/bob").body,
             Catch::Matches(R"([^]*"best_game": ?)" + number + R"(\b[^]*)"));
  CHECK(east.list({"scores", "--mode", "descent-2"}).size() == 1);
  CHECK(east.list({"scores", "--mode", "descent"}).empty());
  CHECK_THAT(east.ask({"dump", number}).output,
             Contains("The part of ada") && Contains("The part of bob"));
  CHECK_THAT(east.get("/players/bob").body, Contains("/games/" + number));
  CHECK_THAT(east.get("/games/" + number).body, Contains("with bob"));
  CHECK_THAT(east.get("/games/" + number + "/replay").body, Contains("As bob"));
  CHECK(east.gloam({"verify",
                    east.scratch().write("party.gloam", east.ask({"replay", number}).output)})
            .status == 0);
}

TEST_CASE_METHOD(PairOnTwoNodes,
                 "killing an engine, a node or PostgreSQL loses no shown key of any seat") {
  Client ada = seat_ada();
  Client bob = seat_bob();
  begin_game(ada);
  begin_game(bob);
  // A companion's move can change the turn too, so a page shows that the key has been taken.
  const auto both_move = [&] {
    for (Client* const member : {&ada, &bob}) {
      take_a_turn(*member).type("\x10").await("Esc").type("q").await_gone("Esc");
    }
  };
  both_move();
  for (const pid_t engine : east.engines()) {
    kill(engine, SIGKILL);
  }
  both_move();

  // This key is dropped unseen if the seat is still fetching Bob's last one.
  cluster.kill();
  ada.type(".").await("Paused");
  cluster.start();
  ada.await_gone("Paused");
  bob.await_that("play to go on",
                 [](const std::string& screen) { return !contains(screen, "Paused"); });
  take_a_turn(ada);

  const int shown = turn_on(bob.screen());
  west.stop(SIGKILL);
  take_a_turn(ada);
  Client again = east.resume("bob");
  CHECK(turn_on(again.await("1 ada").screen()) >= shown);
  const std::int64_t id = east.newest_game_id();
  const protocol::Log log = east.unfinished_log(id);
  CHECK(keys_of_seat(log, 0, '.') == turn_on(ada.screen()));
  CHECK(keys_of_seat(log, 0, '.') >= 4);
  CHECK(keys_of_seat(log, 1, '.') == 2);
  leave_for_good(ada);
  leave_for_good(again);
  CHECK(east.await_verdict(id).at("verdict") == "verified");
}

TEST_CASE_METHOD(PairOnTwoNodes,
                 "a second login takes only its own seat, and a stranger gets none") {
  Client ada = seat_ada();
  Client bob = seat_bob();
  begin_game(ada);
  begin_game(bob);
  Client again = east.resume("bob", "--with ada");
  bob.await("Another login has taken over");
  take_a_turn(again.await("1 ada"));
  take_a_turn(ada);
  east.resume("eve", "party:descent-2:1:2").await("that party's game has ended");
  east.resume("eve", "descent-2").await("there is no mode");
  east.resume("eve", "sprint --with eve").await("not yourself");
  east.resume("eve", "tutorial --with ada").await("a mode for the party");
  again.type("S").await("Your game is saved");
  ada.await("bob steps out");

  east.database().run("update accounts set refuses_watchers = true where name = 'bob'");
  east.watch("ada", "eve").await("does not want to be watched");
  CHECK(east.list({"who"}).empty());
}

TEST_CASE("a player is in at most twelve unfinished games of parties") {
  const Server server;
  server.add_player("ada");
  for (const std::string name : {"bob", "cy", "di", "eve"}) {
    server.add_player(name);
    for (const std::string mode : {"sprint", "descent", "arena"}) {
      const Client companion = server.resume(name, mode + " --with ada");
      server.resume("ada", fmt::format("{} --with {}", mode, name)).await("Who goes down with");
    }
  }
  CHECK(server.resume("ada", "sprint --with bob,cy").await("12 unfinished games").await_exit() !=
        0);
  server.resume("ada", "sprint --with bob").await("Who goes down with");
}

TEST_CASE("the lobby gathers a party by invitation, and the server times a late member out") {
  const Server server;
  server.add_player("ada");
  server.add_player("bob");
  Client ada = server.lobby("ada");
  Client bob = server.lobby("bob");
  bob.await("Logged in as bob");
  ada.await("Logged in as ada")
      .type("pP")
      .await("Invite to the arena")
      .type("a")
      .await("Companions")
      .type("bob\r");
  bob.await("ada invites you").type("P").await("Join ada's arena").type("1");
  begin_game(bob);
  begin_game(ada);
  // Exploring leads to the gong, and walking into it begins a round.
  for (int tries = 0; tries < 100 && !contains(ada.screen(), "Round 1"); ++tries) {
    constexpr std::array ways = {"oh", "oj", "ok", "ol", "oy", "ou", "ob", "on"};
    ada.type(std::string("\x1b[27u") + ways[tries % 8] + "\x1b[27u\x1b[27u?")
        .await("Help: the keys")
        .type("\x1b[27u")
        .await("Oil");
  }
  ada.type(".").await("Waiting for bob");
  bob.await("Your move: ada is waiting").await("Time-out in");
  ada.await("bob is late");
  CHECK(protocol::count_events(server.unfinished_log(server.newest_game_id()),
                               protocol::EventKind::time_out) == 1);
  ada.type("\x1b[27u.").await("Waiting for bob");
  bob.type("\x07");
  ada.await("Halted for");
}

TEST_CASE("a clan enters a tournament as a party, and the audit agrees") {
  const Server server;
  for (const char* const name : {"ada", "bob", "eve"}) {
    server.add_player(name);
  }
  const auto rules = [](const std::string& start) {
    return "name = 'cup'\nmode = 'sprint-2'\nstart = " + start +
           "\nend = 2099-12-31\nattempts = 1\n[clans]\nsize = 2\nfreeze = " + start + "\n";
  };
  const auto organise = [&](const char* verb, const std::string& text) {
    return server.gloam({"tournament", verb, server.scratch().write("cup.toml", text)});
  };
  CHECK_THAT(
      organise("create", "name = 'cup'\nmode = 'sprint-2'\nstart = 2098-01-01\nend = 2099-12-31\n")
          .errors,
      Contains("clans of size 2"));
  create_tournament(server, rules("2098-01-01"));
  for (const char* const name : {"bob", "ada"}) {
    REQUIRE(run(server.ssh(name) + Words{"tournament", "join", "cup", "--clan", "Moles"}).status ==
            0);
  }
  REQUIRE(organise("amend", rules("2020-01-01")).errors.empty());
  server.resume("eve", "--tournament cup").await("not in a full one");
  Client ada = server.resume("ada", "--tournament cup");
  begin_game(ada);
  Client bob = server.resume("bob", "--tournament cup");
  begin_game(bob);
  leave_for_good(ada.await("1 bob"));
  leave_for_good(bob);
  CHECK(server.await_verdict(1).at("verdict") == "verified");
  server.resume("ada", "--tournament cup").await("no attempts left");
  CHECK(show_tournament(server, "cup")["standings"]["clans"][0]["clan"] == "Moles");
  close_tournament(server, "cup");
  CHECK(server.gloam({"audit", "--tournament", "cup"}).status == 0);
}

}  // namespace gloam::test

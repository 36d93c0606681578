#include <catch2/catch.hpp>

#include "tests/support/fixtures/games.hpp"
#include "tests/support/fixtures/tournaments.hpp"

namespace gloam::test {
namespace {

/// Goes from the front page to the page of the only tournament.
Client& open_tournament(Client& client, const std::string& name) {
  return client.await("Tournaments").type("o").await(name).type("\r").await("Tab: next part");
}

}  // namespace

TEST_CASE("an entrant adds a word and joins and leaves a clan in the lobby") {
  const Server server;
  server.add_player("ada");
  server.lobby().type("o").await("There are no tournaments yet");
  create_tournament(server, R"(name = "race"
title = "The {} %s Race"
mode = "sprint"
start = 2098-01-01
end = 2099-01-01
shared_seed = true
[clans]
size = 2
freeze = 2098-06-01
)");
  Client guest = server.lobby("play");
  open_tournament(guest, "race");
  guest.await("The {} %s Race").await("starts in").await("Everyone plays the same dungeon");
  guest.type("e").await("first register or log in").type("\t").await("Nobody has joined");

  Client ada = server.lobby("ada");
  open_tournament(ada, "race");
  ada.await("You have not joined. Play starts at 2098-01-01").type("e").await("You have joined");
  guest.await("Entrants: 1").await(" ada ");
  ada.type("w{0}%n\r").await("Your word: {0}%n.").type("cMoths\r").await("Your clan: Moths.");
  guest.type("\t").await("[Clans]").await("1: ada");
  ada.type("\t").await("ada (you)").type("c\r").await("[Standings]").await_gone("Moths");
  CHECK_THAT(ada.screen(), Catch::Contains("Your word: {0}%n."));
  guest.await("Nobody has founded a clan");
}

TEST_CASE("the lobby asks before an only attempt and offers the game again by its name") {
  const Server server;
  server.add_player("ada");
  server.add_player("bob");
  create_tournament(server, cup_rules("duel", "attempts = 1\ninvited = [\"ADA\"]"));
  Client bob = server.lobby("bob");
  open_tournament(bob, "duel").await("Entry is by invitation, and you have none");

  Client ada = server.lobby("ada");
  open_tournament(ada, "duel");
  ada.type("w").await("a seed of its own").type("c").await("has no clans");
  ada.type("p").await("This spends your only attempt").type("\r").await("Attempts left: 1");
  CHECK(server.list({"games"}).empty());
  wait_until_turn(begin_game(ada.type("py")), 2).drop_connection();

  Client again = server.lobby("ada");
  give_up(again.await("Resume duel").await("1 running").type("r").await("Turn 2"));
  server.await_verdict(1);
  Client later = server.lobby("ada");
  open_tournament(later, "duel");
  CHECK_THAT(later.screen(), Catch::Contains("You have used your only attempt"));
}

TEST_CASE("standings in the lobby follow the games and lead to them") {
  const Server server;
  server.add_player("ada");
  create_tournament(server, cup_rules("cup", "[blitz]\nmove_seconds = 7"));
  Client ada = server.lobby("ada");
  open_tournament(ada, "cup");
  ada.type("p")
      .await("The clock will run: you have 7 seconds")
      .type("n")
      .await("Nobody has joined");
  const std::int64_t game = let_bot_play_in(server, "ada", "cup");
  ada.await("1  ada (you)").type("m\r").await("Game " + std::to_string(game) + ": ada");
  close_tournament(server, "cup");
  ada.type("q").await("cup: closed");
  CHECK_THAT(ada.screen(), Catch::Contains("Play is over") && !Catch::Contains("p: play"));
}

}  // namespace gloam::test

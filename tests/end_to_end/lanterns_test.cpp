#include <catch2/catch.hpp>

#include <algorithm>

#include "game/tools/bot/play.hpp"
#include "tests/support/fixtures/games.hpp"
#include "tests/support/fixtures/server.hpp"

namespace gloam::test {
namespace {

std::vector<protocol::Fields> lanterns_in(const protocol::Log& log) {
  std::vector<protocol::Fields> lanterns;
  for (const protocol::Event& event : log) {
    if (event.kind == protocol::EventKind::lantern) {
      lanterns.push_back(protocol::Fields::decode(event.data));
    }
  }
  return lanterns;
}

/// Starts ranked descents until the naive bot would die deep enough in one, and plays that one.
std::int64_t die_with_last_words(const Server& server, const std::string& words) {
  for (std::int64_t id = 1;; ++id) {
    Client client = server.resume("ada", "descent");
    client.await("recommended");
    const tools::PlayedGame game =
        tools::play_game(server.secret_setup(id), {tools::Policy::naive});
    if (!game.result.has("keepsake")) {
      give_up(begin_game(client));
      server.await_verdict(id);
      continue;
    }
    client.type(typed(game.log)).await("they will wait up for you").type("\r").await("Press w");
    client.type("w")
        .await("Your words")
        .type(words + '\r')
        .await_gone("Your words")
        .await("The story")
        .await_gone("Press w");
    return id;
  }
}

}  // namespace

TEST_CASE(
    "a fallen player's lantern and last words enter another's descent, which still verifies") {
  const Server server({"--set", "limits.game_starts_per_hour=1000"});
  server.add_player("ada");
  server.add_player("bob");
  server.database().run("update accounts set created_at = now() - interval '8 days'");
  const std::int64_t fallen = die_with_last_words(server, "It was only a rat");
  CHECK(server.await_verdict(fallen).at("verdict") == "verified");
  server.database().run("update logins set address = '192.0.2.1'");

  server.resume("bob", "descent --seed moth").await("recommended");
  CHECK(lanterns_in(server.unfinished_log(fallen + 1)).empty());
  Client finder = server.resume("bob", "descent");
  begin_game(finder);
  const auto lanterns = lanterns_in(server.unfinished_log(fallen + 2));
  REQUIRE(lanterns.size() == 1);
  CHECK(lanterns[0].text("player") == "ada");
  CHECK(lanterns[0].text("last_words") == "It was only a rat");
  give_up(finder);
  const auto game = server.await_verdict(fallen + 2);
  CHECK(game.at("verdict") == "verified");
  CHECK(game.at("ranked") == true);
}

}  // namespace gloam::test

#include <catch2/catch.hpp>

#include "tests/support/fixtures/games.hpp"
#include "tests/support/fixtures/server.hpp"

namespace gloam::test {

namespace {

Words limited(const std::string& limit) {
  return {"--set", "limits.spare_loopback=false", "--set", "limits." + limit};
}

}  // namespace

TEST_CASE("connections from one address are limited and loopback can be spared") {
  Server server(limited("connections_per_address=1"));
  Client first = server.lobby();
  first.await("Register");
  CHECK_THAT(server.ask({"who"}).errors, Catch::Contains("too many connections from your address"));
  CHECK(run(server.ssh("play", {"-b", "127.0.0.2"}) + Words{"who"}).status == 0);
  server.stop(SIGTERM);
  server.start({"--set", "limits.connections_per_address=1"});
  Client second = server.lobby();
  second.await("Register");
  CHECK(server.ask({"who"}).status == 0);
}

TEST_CASE("login attempts are limited on every way in") {
  const Server server(limited("logins_per_minute=1"));
  server.add_password_player("ada");
  server.lobby()
      .type("lada\rwrong\r")
      .await("do not match")
      .type("ada\rsecret\r")
      .await("Too many login attempts");
  server.telnet({"-l", "ada:secret"}).await("too many login attempts");
  Client(server.ssh("ada", {"-oLogLevel=INFO"}))
      .await("password:")
      .type("secret\r")
      .await("too many login attempts");
}

TEST_CASE("registrations are limited") {
  const Server server(limited("registrations_per_hour=1"));
  server.lobby().type("rada\rsecret\rsecret\r").await("Logged in");
  server.lobby().type("rbob\rsecret\rsecret\r").await("Too many registrations");
}

TEST_CASE("fishing for a seed is limited and shows on the record") {
  const Server server(limited("game_starts_per_hour=3"));
  server.add_player("ada");
  Client client = server.lobby("ada");
  for (int count = 0; count < 2; ++count) {
    client.type("psQyes\r")
        .await("Press Enter")
        .type("\r")
        .await("How it ended")
        .type("q")
        .await("choose a game");
  }
  client.type("tsmoth\r").await("recommended").type("S").await("saved");
  client.type("ps").await("started 3 games in an hour").type("t").await("recommended");
  server.lobby().type("uada\r").await("2 ranked, 0 won, 0 died, 2 given up");
}

TEST_CASE("chat is limited in rate and length") {
  const Server server(limited("messages_per_minute=2"));
  server.add_player("ada");
  Client client = server.play("ada");
  begin_game(client).type("\x14" + std::string(201, 'x') + '\r').await("1 to 200 characters");
  client.type("\x15one\rtwo\rthree\r")
      .await("Too many messages")
      .await("<ada> two")
      .await("Say: three");
}

TEST_CASE("an idle player is detached and loses nothing") {
  Server server(limited("idle_seconds=2"));
  server.add_player("ada");
  Client client = server.play("ada");
  client.type("\rQye").await("You were idle").await("Your game is saved").await_exit();
  server.telnet().await("You were idle");
  server.stop(SIGTERM);
  server.start();
  server.play("ada").await("Enter: ye");
}

TEST_CASE("keys past the rate wait and a flood is refused") {
  const Server server(limited("keys_per_second=20"));
  server.add_player("ada");
  const std::string keys = '\r' + std::string(120, '~') + 'S';
  CHECK(run(server.ssh("ada", {"-tt"}) + Words{"play sprint"}, keys).status == 0);
  CHECK(typed(server.unfinished_log(1)) == keys);
  const Ran flood =
      run(server.ssh("ada", {"-tt"}) + Words{"play sprint"}, std::string(300'000, '~'));
  CHECK(flood.status == 2);
  CHECK_THAT(flood.errors, Catch::Contains("faster than the limit"));
}

TEST_CASE("terminals and viewers are limited") {
  const Server server(limited("terminal_columns=100") + limited("viewers=1"));
  server.add_player("ada");
  Client player = server.play("ada", {"--seed", "moth"}, {.size = {200, 24}});
  player.type("\r").await_screen(screen_after(practice_setup("moth"), "\r", {100, 24}));
  Client first = server.watch("ada");
  first.await("Turn 0");
  server.watch("ada").await("Turn 0").type("r").await("Too many games are being viewed");
}

}  // namespace gloam::test

#include <catch2/catch.hpp>

#include "tests/support/fixtures/games.hpp"
#include "tests/support/fixtures/server.hpp"

namespace gloam::test {

TEST_CASE("an account is reached by its password or its keys and by nothing else") {
  const Server server;
  server.add_player("bob");
  REQUIRE(server.gloam({"user", "add", "Ada", "--password-stdin"}, "caf\xc3\xa9 noir\r\n").status ==
          0);
  CHECK_THAT(server.database()
                 .run("select password_hash from accounts where name = 'Ada'")
                 .at(0)
                 .text("password_hash"),
             Catch::StartsWith("$argon2id$"));

  server.lobby("bob").await("Logged in as bob");
  Client by_password = server.lobby("ada");
  by_password.await("password:").type("wrong one\r");
  by_password.await_that("a second prompt", [](const std::string& screen) {
    return screen.find("password:") != screen.rfind("password:");
  });
  by_password.type("caf\xc3\xa9 noir\r").await("Not now").type("n").await("Logged in as Ada");

  Client in_lobby = server.lobby();
  in_lobby.type("lbob\r\r").await("do not match");
  in_lobby.type("ada\rcaf\xc3\xa9\xc3\xa9\x7f noir\r").await("Logged in as Ada");
  CHECK_FALSE(contains(in_lobby.transcript(), "noir"));

  for (const char* const name : {"ada", "nobody"}) {
    const Ran refused = run(server.ssh(name, {"-oBatchMode=yes"}) + Words{"who"});
    CHECK(refused.status == 255);
    CHECK_THAT(refused.errors, Catch::Contains("Permission denied"));
  }
  // The public half alone passes the probe, and must get no further.
  std::filesystem::remove(server.scratch() / "key");
  CHECK(
      run(server.ssh("bob", {"-oBatchMode=yes", "-i", server.scratch() / "key.pub"}) + Words{"who"})
          .status == 255);
}

TEST_CASE("registering explains each refusal and loses nothing else") {
  const Server server;
  server.add_player("ada");
  Client client = server.lobby();
  client.type("rAdmin\r")
      .await("kept for")
      .type("ADA\r")
      .await("is taken")
      .type("9 lives\r")
      .await("starts with a letter");
  client.type("bob\rshort\r").await("at least 6").type("long enough\rlong enuff\r").await("differ");
  client.type("long enough\rlong enough\r").await("Logged in as bob");
}

TEST_CASE("games are listed with the public fields") {
  const Server server;
  server.add_player("ada");
  server.add_player("bob");
  Client client = server.play("ada");
  begin_game(client);
  const auto game = server.list({"games", "ADA"}).at(0);
  for (const char* const field : {"id", "turns", "keys", "depth", "score"}) {
    CHECK(game.at(field).is_number_integer());
  }
  CHECK(game.at("player") == "ada");
  CHECK(game.at("mode") == "sprint");
  CHECK(game.at("ranked") == true);
  CHECK(game.at("ruleset") == practice_setup("moth").ruleset);
  CHECK(game.at("state") == "live");
  CHECK(game.at("verdict") == "pending");
  CHECK(game.at("commitment") == protocol::commit_to(server.secret_setup(1)).action);
  CHECK(server.list({"who"}) == nlohmann::json::array({game}));
  CHECK(server.list({"games", "bob"}).empty());
  CHECK_THAT(server.ask({"who"}).output, Catch::Contains("ada") && Catch::Contains("live"));
  CHECK(server.ask({"engine", game.at("ruleset")}).output == contents_of(real_engine()));
  CHECK_THAT(Client(server.ssh("play", {"-t"}) + Words{"help"}).await("play practice").transcript(),
             Catch::Contains("scores\r\n"));
}

TEST_CASE("a wrong remote command gets one line and a status") {
  const Server server;
  server.add_player("ada");
  const std::vector<std::tuple<std::string, int, std::string>> cases{
      {"", 2, "ssh -t"},
      {"dance", 2, "no command 'dance'"},
      {"dump", 2, "ID"},
      {"dump '1; drop table games'", 2, "is a number"},
      {"dump 7", 1, "no game 7"},
      {"games \x1b[2J", 1, "no player '?[2J'"},
      {"engine ../../x", 1, "no engine"},
      {"scores --limit 0", 2, "--limit"},
      {"play", 2, "needs an account"},
      {std::string(5000, 'x'), 2, "longer than"},
  };
  for (const auto& [command, status, cause] : cases) {
    const Ran ran = run(server.ssh("play", {"-T"}) + (command.empty() ? Words{} : Words{command}));
    CAPTURE(command, ran.errors);
    CHECK(ran.status == status);
    CHECK(ran.output.empty());
    CHECK(contains(ran.errors, cause));
    CHECK(std::ranges::count(ran.errors, '\n') == 1);
  }
  CHECK(server.resume("ada", "marathon").await("the modes are: ").await("sprint").await_exit() ==
        1);
  server.play("ada", {"--seed 'two words'"}).await("recommended");
  CHECK(server.play("ada", {"--seed other"}).await("another practice game").await_exit() == 1);
}

TEST_CASE("any terminal name gets a correct screen") {
  const Server server;
  server.add_player("ada");
  const std::string expected = screen_after(practice_setup("moth"), "\r");
  server.play("ada", {"--seed", "moth"}).type("\r").await_screen(expected);
  for (const char* const term : {"wezterm", "xterm-kitty", "", "../x", "vt100", "linux", "dumb",
                                 "screen", "tmux-256color", "putty-256color", "xterm"}) {
    CAPTURE(term);
    Client client = server.resume("ada", "", {.term = term});
    CHECK(client.await_screen(expected).type("S").await_exit() == 0);
  }
  Client unicode = server.resume("ada", "", {.locale = "C.UTF-8"});
  CHECK(turn_on(unicode.await("\u2502").await("Turn ").screen()) == 0);
}

TEST_CASE("any window size gets a correct screen and leaves the game alone") {
  const Server server;
  server.add_player("ada");
  const protocol::Setup setup = practice_setup("moth");
  for (const protocol::Size size :
       {protocol::Size{255, 60}, {256, 24}, {271, 30}, {0, 0}, {10, 10}, {60000, 60000}}) {
    server.play("ada", {"--seed", "moth"}, {.size = size})
        .await_screen(screen_after(setup, "", protocol::drawable_size(size.columns, size.rows)));
  }
  Client client = server.resume("ada");
  begin_game(client).resize({160, 50});
  client.await_screen(screen_after(setup, "\r", {160, 50}));
  give_up(client);
  CHECK(server.await_verdict(1).at("verdict") == "verified");
}

}  // namespace gloam::test

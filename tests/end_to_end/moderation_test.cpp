#include <catch2/catch.hpp>

#include "tests/support/fixtures/games.hpp"
#include "tests/support/fixtures/server.hpp"
#include "tests/support/fixtures/standby.hpp"

namespace gloam::test {

TEST_CASE("each measure takes effect at once and leaves a record") {
  const Server server;
  server.add_player("ada");
  const auto admin = [&](const Words& words) { return server.gloam(Words{"admin"} + words); };
  Client player = server.play("ada");
  wait_until_turn(begin_game(player), 1);
  Client guest = server.lobby();
  guest.await("Register");

  CHECK(admin({"announce", "Back", "at", "\x1b[31mfive"}).status == 0);
  player.await("Back at ?[31mfive");
  guest.await("Back at ?[31mfive");
  CHECK(admin({"mute", "ADA"}).status == 0);
  player.type("\x14hello\r").await("has muted you");
  CHECK(admin({"unmute", "ada"}).status == 0);
  player.type("\r").await("<ada> hello");

  CHECK(admin({"kick", "ada", "cool off"}).status == 0);
  player.await("cool off. Your game is saved").await_exit();
  Client again = server.play("ada");
  again.await("Turn 1");
  CHECK(admin({"ban", "ada", "cheating"}).status == 0);
  again.await("banned: cheating").await_exit();
  CHECK_THAT(run(server.ssh("ada", {"-oLogLevel=INFO"}) + Words{"who"}).errors,
             Catch::Contains("banned: cheating"));
  CHECK(admin({"bans"}).output == "ada: cheating\n");
  CHECK(admin({"unban", "ada"}).status == 0);
  CHECK(admin({"bans"}).output.empty());
  CHECK_THAT(admin({"unban", "ada"}).errors, Catch::Contains("ada is not banned"));

  const std::string reset = admin({"reset-password", "ada"}).output;
  const std::string password = reset.substr(reset.rfind(' ') + 1, 23);
  server.lobby().type("lada\r" + password + '\r').await("Logged in as ada");
  CHECK(admin({"close-registration"}).status == 0);
  guest.type("rbob\r").await("Registration is closed");
  CHECK(admin({"open-registration"}).status == 0);
  guest.type("bob\r").await("Password:");

  CHECK(admin({"kick", "nobody"}).status == 1);
  CHECK(admin({"unban", "ada"}).status == 1);
  CHECK(admin({"ban", "10.0.0.0/33"}).status == 1);
  const std::string log = admin({"log"}).output;
  CHECK(std::ranges::count(log, '\n') == 9);
  CHECK_THAT(log, Catch::Contains("(operator): ban ada (cheating)") && !Catch::Contains(password));
}

TEST_CASE("a ban on a range holds on both transports and across a restart") {
  Server server;
  const Words banned = server.ssh("play", {"-b", "127.0.0.9"});
  Client inside(banned);
  inside.await("Register");
  CHECK(server.gloam({"admin", "ban", "127.0.0.8/30", "floods"}).status == 0);
  inside.await("Your address is banned: floods").await_exit();
  server.stop(SIGTERM);
  server.start();
  CHECK_THAT(run(banned + Words{"who"}).errors, Catch::Contains("banned: floods"));
  server.telnet({"-b", "127.0.0.9"}).await("banned: floods");
  CHECK(run(server.ssh("play", {"-b", "127.0.0.12"}) + Words{"who"}).status == 0);
  CHECK(server.gloam({"admin", "bans"}).output == "127.0.0.8/30: floods\n");
  CHECK(server.gloam({"admin", "unban", "127.0.0.8/30"}).status == 0);
  CHECK(eventually([&] { return run(banned + Words{"who"}).status == 0; }));
}

TEST_CASE("an admin moderates in the lobby for as long as they are one") {
  const Server server;
  server.add_player("ada");
  server.add_player("bob");
  Client bob = server.lobby("bob");
  CHECK_FALSE(contains(bob.await("Quit").screen(), "Moderate"));
  CHECK(server.gloam({"admin", "promote", "ada"}).status == 0);
  Client ada = server.lobby("ada");
  ada.type("xw").await("bob from 127.0.0.1").type("qxbob\rrude\r").await("Disconnected bob");
  bob.await("rude").await_exit();
  ada.type("l").await("ada: kick bob (rude)");
  CHECK(server.gloam({"admin", "demote", "ada"}).status == 0);
  ada.type("qbbob\r\r\r").await("no longer an admin");
  server.lobby("bob").await("Logged in as bob");
}

TEST_CASE("a reset password leaves an intruder no way back") {
  const Server server;
  server.add_player("ada");
  const std::string control = "-oControlPath=" + server.scratch() / "control";
  Process master(server.ssh("ada", {"-M", "-N", control}));
  REQUIRE(eventually([&] { return std::filesystem::exists(server.scratch() / "control"); }));
  Client intruder(server.ssh("ada", {control}));
  const std::string screen =
      intruder.await("Quit").type("aryes\r").await("not shown again").screen();
  const std::string code = screen.substr(screen.find("\n     ") + 6, 23);

  CHECK(server.gloam({"admin", "reset-password", "ada"}).status == 0);
  intruder.await("password was reset");
  CHECK(run(server.ssh("ada", {control, "-oBatchMode=yes"}) + Words{"export"}).status == 255);
  CHECK(master.wait() == 255);
  server.lobby().type("fada\r" + code + "\rsecret\rsecret\r").await("do not match");
}

TEST_CASE("a long announcement can be read whole") {
  const Server server;
  CHECK(server.gloam({"admin", "announce", std::string(190, 'x') + " the end"}).status == 0);
  server.lobby().await("press n").type("n").await("the end");
}

TEST_CASE(
    "a ban and a kick and a refusal of watchers that a node missed hold once it hears again") {
  const Server server;
  server.add_player("ada");
  server.add_player("eve");
  Client player = server.play("ada");
  begin_game(player);
  Client watcher = server.watch("ada");
  watcher.await("Turn 0");
  Client banned = server.lobby("eve");
  banned.await("Logged in");

  server.add_player("bob");
  Client kicked = server.lobby("bob");
  kicked.await("Logged in");

  // The node is stopped, so that it cannot listen again before all this is committed.
  std::optional<ProcessFreeze> freeze(std::vector{server.id()});
  sql::Connection database = server.database();
  database.run("select pg_terminate_backend(backend_pid, 10000) from nodes");
  REQUIRE(server.gloam({"admin", "ban", "eve", "spam"}).status == 0);
  REQUIRE(server.gloam({"admin", "kick", "bob"}).status == 0);
  database.run("update accounts set refuses_watchers = true where name = 'ada'");
  freeze.reset();
  banned.await("banned: spam");
  kicked.await("disconnected").await_exit();
  CHECK(watcher.await_exit() == 1);
}

}  // namespace gloam::test

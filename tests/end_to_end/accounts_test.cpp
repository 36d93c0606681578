#include <catch2/catch.hpp>

#include "tests/support/fixtures/games.hpp"
#include "tests/support/fixtures/server.hpp"

namespace gloam::test {

namespace {

bool can_log_in(const Server& server, const std::string& name, const std::string& password) {
  Client client(server.ssh("play", {"-t", "-oSetEnv=DGLAUTH=" + name + ':' + password}));
  return contains(client.await("Quit").screen(), "Logged in");
}

bool key_works(const Server& server, const std::string& name) {
  return run(server.ssh(name, {"-oBatchMode=yes"}) + Words{"who"}).status == 0;
}

}  // namespace

TEST_CASE("a password is changed and recovered with a code that works once") {
  const Server server;
  server.add_password_player("ada");
  Client client = server.lobby();
  client
      .type(
          "lada\rsecret\rap"
          "wrong\rsecond\rsecond\r")
      .await("not your password");
  client.type("secret\rsecond\rsecond\r").await("Your password is changed");
  CHECK_FALSE(can_log_in(server, "ada", "secret"));
  CHECK(can_log_in(server, "ada", "second"));

  const std::string screen = client.type("rsecond\ryes\r").await("not shown again").screen();
  std::string code = screen.substr(screen.find("\n     ") + 6, 23);
  std::ranges::replace(code, '-', ' ');
  server.lobby().type("fADA\r" + code + "\rthird one\rthird one\r").await("Logged in as ada");
  server.lobby().type("fada\r" + code + "\rfourth\rfourth\r").await("has been used");
  server.lobby().type("lada\rthird one\r").await("Logged in as ada");
}

TEST_CASE("the key that a client proved is offered and keys are pasted and removed") {
  const Server server;
  server.add_password_player("ada");
  CHECK_FALSE(key_works(server, "ada"));
  const std::string listed = run({"ssh-keygen", "-lf", server.scratch() / "key.pub"}).output;
  const std::string fingerprint = listed.substr(listed.find("SHA256:"), 50);
  Client client = server.lobby("ada");
  client.await("password:").type("secret\r").await(fingerprint).type("y").await("remembered");
  CHECK(key_works(server, "ada"));

  client.type("a")
      .await("Remove " + fingerprint)
      .type("G\rsecret\ryes\r")
      .await("That key is removed");
  CHECK_FALSE(key_works(server, "ada"));
  client.type("asecret\r" + contents_of(server.scratch() / "key") + '\x04').await("private key");
  std::string line = server.public_key();
  line.insert(line.size() - 1, " ada@home\r");
  client.type("\r\n" + line + "\r\n" + line + '\x04').await("New keys added: 1");
  CHECK(key_works(server, "ada"));

  server.add_player("bob");
  server.lobby("bob").type("aG\ryes\r").await("only way in");
}

TEST_CASE("mail waits for a player who is away and can be blocked") {
  const Server server;
  server.add_player("ada");
  server.add_player("bob");
  Client bob = server.lobby("bob");
  bob.type("iwnobody\r").await("no player").type("ADA\rit's a \"trap\"\r").await("Sent to ada");
  Client ada = server.lobby("ada");
  ada.await("1 new")
      .type("i")
      .await("new bob")
      .type("j\r")
      .await("it's a \"trap\"")
      .type("rI know\r");
  bob.await("You have mail from ada");
  ada.await("Sent to bob").type("B").await("Blocked bob").type("d").await_gone("trap");
  bob.type("wada\ragain\r").await("does not take messages");
  ada.type("qam").await("Unblock bob").type("G\r").await("no longer");
  bob.type("ada\ragain\r").await("Sent to ada");
}

TEST_CASE("an account exports its data and is deleted while its games stay") {
  const Server server;
  server.add_player("ada");
  server.add_player("bob");
  Client game = server.play("ada");
  give_up(begin_game(game));
  server.await_verdict(1);
  server.lobby("bob").type("iwada\rhello\r").await("Sent to ada");

  const auto data = nlohmann::json::parse(run(server.ssh("ada") + Words{"export"}).output);
  CHECK(data.at("mail").at(0).at("body") == "hello");
  CHECK(data.at("games").at(0).at("id") == 1);
  CHECK(server.public_key().starts_with(data.at("public_keys").at(0).get<std::string>()));
  CHECK(server.ask({"export"}).status == 2);

  Client client = server.lobby("ada");
  client.type("aDno\r")
      .await("ype yes to go on")
      .type("yes\r")
      .await("has been deleted")
      .await_exit();
  CHECK_FALSE(key_works(server, "ada"));
  CHECK(server.database().run("select from mail").empty());
  CHECK(server.list({"scores"}).at(0).at("player") == "ada");
  server.lobby().type("rAda\r").await("is retired");
}

TEST_CASE("boards go by mode and period and bots have their own") {
  const Server server({"--set", "server.name=Moth Hall", "--set", "server.news=Open all night"});
  std::int64_t id = 0;
  for (const char* const name : {"ada", "old", "robot"}) {
    server.add_player(name);
    Client client = server.play(name);
    give_up(begin_game(client));
    server.await_verdict(++id);
  }
  server.database().run("update games set ended_at = now() - interval '9 days' where id = 2");
  server.lobby("robot").type("aoyes\r").await("is a bot now");
  CHECK(server.list({"scores"}).size() == 2);
  CHECK(server.list({"scores", "--period", "week"}).size() == 1);
  CHECK(server.list({"scores", "--mode", "descent"}).empty());
  CHECK(server.list({"scores", "--bots"}).at(0).at("player") == "robot");

  const protocol::Replay death = bot_replay("died");
  server.play("ada", {"--seed", death.setup.seed_text}).type(typed(death.log)).await("Press Enter");
  server.await_verdict(4);
  Client client = server.lobby("play", {.term = "vt100"});
  client.await("Moth Hall")
      .await("Open all night")
      .await("ada, " + death.result.text("cause").substr(0, 20));
  client.type("s").await(" old ").type("ttt").await("the last week").await_gone(" old ");
  client.type("o").await("robot").type("u").await(
      "robot (bot): 1 ranked, 0 won, 0 died, 1 given up");
  client.type("\r").await("How it ended").type("/GLOAM VERIFY\r").await("gloam verify");
  client.type("/zebra\r").await("no 'zebra'");
}

}  // namespace gloam::test

#include <catch2/catch.hpp>

#include "tests/support/fixtures/games.hpp"
#include "tests/support/fixtures/server.hpp"

namespace gloam::test {

using Catch::Contains;

TEST_CASE("a player's receipt is shown everywhere and found in a copy of the ledger") {
  const Server server;
  server.add_player("ada");
  Client client = server.play("ada");
  give_up(begin_game(client)).await("Ledger receipt: 2-");
  const std::string copy = server.ask({"ledger"}).output;
  const std::string receipt =
      "2-" + nlohmann::json::parse(copy).at(1).at("hash").get<std::string>().substr(0, 32);
  client.await(receipt).type("\r").await("How it ended").await(receipt);
  CHECK(client.type("q").await_exit() == 0);
  CHECK_THAT(client.screen(), Contains("Game 1 is over. Ledger receipt: " + receipt));
  CHECK_THAT(server.get("/games/1").body, Contains(receipt));
  CHECK(server.list({"ledger", "--after", "1"}).at(0).at("kind") == "result");
  CHECK(server.list({"ledger", "--limit", "1"}).size() == 1);
  CHECK(server.ask({"ledger", "--after", "-1"}).status == 2);

  const auto check = [&](const std::string& text, const Words& options) {
    return run(Words{gloam_program(), "ledger", "check", server.scratch().write("copy", text)} +
               options);
  };
  CHECK(check(copy, {"--receipt", receipt, "--key", server.signing_key()}).status == 0);
  const Ran untrusted = check(copy, {"--json"});
  CHECK(untrusted.status == 2);
  CHECK(nlohmann::json::parse(untrusted.output).at("sound") == false);
  CHECK(server.gloam({"ledger", "check", "--receipt", receipt}).status == 0);
  const std::string lines = server.gloam({"ledger", "export"}).output;
  CHECK(nlohmann::json::parse(check(lines, {"--json"}).output).at("results") == 1);

  const Ran cut = check(lines.substr(0, lines.find('\n')), {"--receipt", receipt, "--json"});
  CHECK(cut.status == 1);
  CHECK(nlohmann::json::parse(cut.output).at("starts_without_result") == 1);
  const Ran rewritten = check(std::string(lines).replace(lines.find("quit"), 4, "won"), {});
  CHECK(rewritten.status == 1);
  CHECK_THAT(rewritten.output, Contains("entry 2: its signature"));
  CHECK(check(copy, {"--key", std::string(32, 'a')}).status == 1);
  CHECK(check(copy, {"--receipt", receipt.substr(0, 20)}).status == 2);
  CHECK(check("", {}).status == 2);
  CHECK(check("<html>", {}).status == 2);
}

TEST_CASE("a new signing key is used at once and orphans no engine or replay or entry") {
  Server server({"--set", "engine.path=" + stand_in_engine().string()});
  server.add_player("ada");
  Client before = server.play("ada");
  give_up(begin_game(before));
  const std::string ruleset = server.await_verdict(1).at("ruleset");
  const std::string old_replay = server.scratch().write("old", server.ask({"replay", "1"}).output);

  const std::string secret_before =
      server.database()
          .run("select secret from server_keys where purpose = 'signing'")
          .at(0)
          .bytes("secret");
  REQUIRE(server.gloam({"ledger", "rotate-key"}).status == 0);
  CHECK(server.database()
            .run("select from server_keys where secret = $1", {sql::Binary{secret_before}})
            .empty());
  const auto keys = nlohmann::json::parse(server.gloam({"ledger", "check", "--json"}).output)
                        .at("keys")
                        .get<Words>();
  REQUIRE(keys.size() == 2);
  for (const char* const target : {"/", "/scores", "/games/1"}) {
    CHECK_THAT(server.get(target).body, Contains(keys[1]) && !Contains(keys[0]));
  }
  const std::string new_replay = server.scratch().write("new", server.ask({"replay", "1"}).output);

  // Now only the archive has the old engine, under the old key's signature.
  CHECK(server.stop(SIGTERM) == 0);
  server.start();
  CHECK(server.gloam({"verify", "--game", "1"}).status == 0);
  const std::string engine =
      server.scratch().write("engine", server.ask({"engine", ruleset}).output);
  CHECK_THAT(server.gloam({"verify", old_replay, "--engine", engine}).output,
             Contains("verified") && Contains(keys[0]));
  CHECK_THAT(server.gloam({"verify", new_replay, "--engine", engine}).output,
             Contains("verified") && Contains(keys[1]));

  Client after = server.play("ada");
  give_up(begin_game(after)).await("Ledger receipt: 6-");
  CHECK(server.list({"ledger"}).at(3).at("kind") == "engine");  // The restart was an upgrade.
  for (const std::string& key : keys) {
    CHECK(server.gloam({"ledger", "check", "-", "--key", key}, server.ask({"ledger"}).output)
              .status == 0);
  }
}

}  // namespace gloam::test

#include <catch2/catch.hpp>

#include <set>

#include "game/tools/bot/play.hpp"
#include "tests/support/fixtures/games.hpp"
#include "tests/support/fixtures/server.hpp"

namespace gloam::test {

using Catch::Contains;

TEST_CASE("a newcomer registers and plays a whole game that is then verified") {
  const Server server;
  CHECK_THAT(server.greeting(), Contains("ssh -p " + std::to_string(server.port()) + " play@"));

  Client first = server.lobby();
  first.await("Register").type("r").await("Name:").type("Ada\r").await("Password:");
  first.type("moth & lamp\r").await("again:").type("moth & lamp\r").await("Logged in as Ada");
  first.type("ps").await("recommended").type("Q").await("Give up").type("ye").await(": ye");
  const std::string prompt = first.screen();
  first.drop_connection();

  Client second = server.lobby();
  second.await("Log in").type("lada\rmoth & lamp\r").await("Resume your sprint").type("r");
  second.await_screen(prompt).type("\x1b").await_gone("Give up");

  // Only the database knows the seed. With it, the bot can say which keys to press.
  const tools::PlayedGame played = tools::play_game(server.secret_setup(1));
  second.type(typed(played.log)).await("Press Enter").type("\r");
  const std::string score = played.result.text("score");
  second.await("Game 1: Ada, " + score + " points, ranked, verified").await("How it ended");
  second.type("G").await("gloam verify").type("q").await("choose a game").type("s");
  second.await("Enter: dump").await(score).await("verified");
  CHECK(second.type("qq").await_exit() == 0);

  const auto scores = server.list({"scores"});
  REQUIRE(scores.size() == 1);
  CHECK(scores[0].at("player") == "Ada");
  CHECK(scores[0].at("score") == played.result.number("score"));
  CHECK(scores[0].at("turns") == played.result.number("turns"));
  CHECK_THAT(server.ask({"dump", "1"}).output, Contains("Ada the ") && Contains(score));

  const std::string file = server.scratch().write("g.gloam", server.ask({"replay", "1"}).output);
  const Ran verified = server.gloam({"verify", file});
  CHECK(verified.status == 0);
  const std::string greeting = server.greeting();
  const std::string signing_key = greeting.substr(greeting.rfind(' ') + 1, 32);
  CHECK_THAT(verified.output, Contains("g.gloam: verified") && Contains(signing_key) &&
                                  Contains("the game's own build"));
}

TEST_CASE("a win and a death in practice are verified and are not scores") {
  const Server server;
  server.add_player("ada");
  std::int64_t id = 0;
  for (const char* const outcome : {"won", "died"}) {
    const protocol::Replay expected = bot_replay(outcome);
    Client client = server.play("ada", {"--seed", expected.setup.seed_text});
    // Keys after the last must neither change the ending nor hide it.
    client.type(typed(expected.log) + "jjjj").await("Press Enter").type("\r").await("How it ended");
    CHECK(client.type("q").await_exit() == 0);

    const auto game = server.await_verdict(++id);
    CHECK(game.at("verdict") == "verified");
    CHECK(game.at("outcome") == outcome);
    CHECK(game.at("score") == expected.result.number("score"));
    CHECK(game.at("ranked") == false);
  }
  CHECK(server.list({"scores"}).empty());
}

TEST_CASE("disconnecting after every key changes nothing") {
  const Server server;
  server.add_player("ada");
  const protocol::Setup setup = practice_setup("moth");
  const std::string keys = "\r.?\x1bi\x1bQyes";
  for (std::size_t count = 0; count < keys.size(); ++count) {
    Client client = server.play("ada", {"--seed", "moth"});
    client.await_screen(screen_after(setup, keys.substr(0, count)));
    client.type(keys.substr(count, 1)).await_screen(screen_after(setup, keys.substr(0, count + 1)));
    client.drop_connection();
  }
  server.resume("ada").type("\r").await_screen(screen_after(setup, keys + '\r'));
  CHECK(server.await_verdict(1).at("verdict") == "verified");
  CHECK(eventually([&] { return server.engines().empty(); }));
}

TEST_CASE("leaving keeps the game and keys after it do not move the character") {
  const Server server;
  server.add_player("ada");
  Client client = server.play("ada");
  wait_until_turn(begin_game(client), 2);
  CHECK(server.list({"who"}).at(0).at("turns") == 2);
  CHECK(client.type("S...").await_exit() == 0);
  CHECK_THAT(client.screen(), Contains("saved"));
  CHECK(server.list({"who"}).empty());
  CHECK(server.game(1).at("state") == "saved");

  Client again = server.play("ada");
  CHECK(turn_on(again.await("Turn ").screen()) == 2);
  CHECK(again.type("\x03").await_exit() == 0);
}

TEST_CASE("a ranked game after a practice seed on one connection has a fresh secret") {
  const Server server;
  server.add_player("ada");
  Client client = server.lobby("ada");
  std::set<protocol::Bytes32> keys;
  std::int64_t id = 0;
  for (const std::string_view choice : {"tsmoth\r", "ps", "ps"}) {
    give_up(begin_game(client.type(choice))).type("\r").await("How it ended").type("q");
    const protocol::Setup setup = server.secret_setup(++id);
    CHECK(setup.seed_text == (id == 1 ? "moth" : ""));
    CHECK(server.await_verdict(id).at("ranked") == (id != 1));
    keys.insert({setup.seed.world, setup.seed.action});
  }
  CHECK(keys.size() == 6);
}

TEST_CASE("the seed of an unfinished game appears in no output") {
  Server server;
  server.add_player("ada");
  Client client = server.lobby("ada");
  begin_game(client.await("choose a game").type("tsmoth\r"))
      .type("S")
      .await("Resume your practice");
  begin_game(client.type("ps")).type("?\x1b").type("S").await("Resume your sprint");
  client.type("m\r").await("no dump yet");
  const protocol::Seed seed = server.secret_setup(2).seed;
  CHECK(seed.world != protocol::seed_from_text("moth").world);
  CHECK(seed.world != seed.action);

  std::string outputs = client.transcript() + server.greeting();
  const auto keep = [&](const Ran& ran) {
    outputs += ran.output + ran.errors;
    return ran.status;
  };
  for (const char* const user : {"play", "ada"}) {
    for (const char* const command : {"who", "who --json", "games", "games ada --json", "scores"}) {
      CHECK(keep(run(server.ssh(user) + Words{command})) == 0);
    }
    for (const char* const command : {"replay 1", "replay 2", "dump 2"}) {
      CHECK(keep(run(server.ssh(user) + Words{command})) == 1);
    }
  }
  CHECK(keep(server.gloam({"verify", "--game", "2", "--json"})) == 2);
  CHECK(keep(server.gloam({"verify", "--all", "--json"})) == 0);
  Client playing = server.play("ada");
  playing.await("Turn ");
  for (const pid_t engine : server.engines()) {
    outputs += contents_of("/proc/" + std::to_string(engine) + "/cmdline");
  }
  outputs += server.log() + contents_of(server.scratch() / "data/postgres/postgres.log");

  CHECK_THAT(outputs, Contains(protocol::commit_to(server.secret_setup(2)).action));
  for (const protocol::Bytes32& key : {seed.world, seed.action}) {
    CHECK_FALSE(contains(outputs, protocol::to_hex(key).substr(0, 16)));
    CHECK_FALSE(contains(outputs, protocol::view(key).substr(0, 8)));
  }
}

TEST_CASE("a game keeps its rules when the server gets others") {
  Server server({"--set", "engine.path=" + stand_in_engine().string()});
  server.add_player("ada");
  Client before = server.play("ada", {"--seed", "moth"});
  begin_game(before).await_gone("recommended").type("Q").await("Give up");
  const std::string screen = before.screen();
  REQUIRE(screen != screen_after(practice_setup("moth"), "\rQ"));
  CHECK(server.stop(SIGTERM) == 0);
  before.await("The server is stopping");

  server.start();
  server.resume("ada").await_screen(screen).type("yes\r").await("Press Enter");
  const auto old_game = server.await_verdict(1);
  CHECK(old_game.at("verdict") == "verified");
  server.play("ada", {"--seed", "moth"})
      .type("\r")
      .await_screen(screen_after(practice_setup("moth"), "\r"));
  const std::string ruleset = old_game.at("ruleset");
  CHECK(server.game(2).at("ruleset") != ruleset);
  CHECK(server.gloam({"verify", "--game", "1"}).status == 0);

  const std::string file = server.scratch().write("g.gloam", server.ask({"replay", "1"}).output);
  const Ran without = server.gloam({"verify", file});
  CHECK(without.status == 2);
  CHECK_THAT(without.errors, Contains("ssh play@HOST engine " + ruleset));
  CHECK(server.gloam({"verify", file, "--engine", real_engine()}).status == 2);
  const std::string engine = server.scratch().write("old", server.ask({"engine", ruleset}).output);
  CHECK(server.gloam({"verify", file, "--engine", engine}).status == 0);
}

}  // namespace gloam::test

#include <catch2/catch.hpp>

#include "tests/support/fixtures/games.hpp"
#include "tests/support/fixtures/server.hpp"

// Options, animations and modes, with the keys of tests/support/toy.
namespace gloam::test {
namespace {

using Catch::Contains;
using protocol::EventKind;

Words with_toy() { return {"--set", "engine.path=" + toy_engine().string()}; }

struct ToyServer {
  ToyServer() { server.add_player("ada"); }

  std::uint32_t options_events_in(std::int64_t id) const {
    return count_events(server.unfinished_log(id), EventKind::options);
  }

  Server server{with_toy()};
  Window unicode{.locale = "C.UTF-8"};
};

void await_sent(Client& client, const std::string& text) {
  client.await_that(text, [&](const std::string&) { return contains(client.transcript(), text); });
}

}  // namespace

TEST_CASE_METHOD(ToyServer, "options follow an account from game to game and into the log") {
  Client first = server.play("ada", {}, unicode);
  first.await("Options:;\u2591").type("g").await("Options: glyphs=ascii;#");
  server.watch("ada", "play", unicode).await("glyphs=ascii;\u2591");
  CHECK(first.type("S").await_exit() == 0);
  CHECK(options_events_in(1) == 0);
  CHECK(server.resume("ada").await("glyphs=ascii;").type("S").await_exit() == 0);
  CHECK(options_events_in(1) == 0);

  Client second = server.resume("ada", "arena", unicode);
  CHECK(second.await("glyphs=ascii;#").type("gcS").await_exit() == 0);
  CHECK(options_events_in(2) == 1);
  CHECK_THAT(run(server.ssh("ada") + Words{"export"}).output, Contains(R"("colours": "256")"));

  server.play("ada").await("Options: colours=256;").type("Q").await("over");
  CHECK(server.await_verdict(1).at("verdict") == "verified");
  const auto file = protocol::decode_replay(server.ask({"replay", "1"}).output);
  CHECK(count_events(file.replay.log, EventKind::options) == 1);
}

TEST_CASE_METHOD(ToyServer, "options past the bounds are not kept") {
  CHECK(server.play("ada").type("g").await("ascii").type("!").await("zzz").type("S").await_exit() ==
        0);
  server.play("ada").await("Options: glyphs=ascii;");
}

TEST_CASE_METHOD(ToyServer, "whoever takes over a replay plays with their own options") {
  server.add_player("bob");
  CHECK(server.play("bob").type("cS").await_exit() == 0);
  server.play("ada").type("g.Q").await("over");
  server.await_verdict(2);
  Client bob = server.lobby("bob");
  bob.type("sr").await("key ").type("\x1b[F,").await("Turn 2").await("glyphs=ascii;");
  bob.type("ty").await("Options: colours=256;").await("Turn 2");
  const protocol::Log log = server.unfinished_log(3);
  CHECK(std::ranges::find(log, EventKind::fork, &protocol::Event::kind) <
        std::ranges::find(log, EventKind::options, &protocol::Event::kind));
}

TEST_CASE_METHOD(ToyServer, "taking over a second replay offers to end the first practice game") {
  server.play("ada").type("..Q").await("over");
  server.await_verdict(1);
  CHECK(server.play("ada", {"--seed", "moth"}).type(".S").await_exit() == 0);
  Client ada = server.lobby("ada");
  ada.type("sr").await("key ").type("\x1b[F,").await("Turn 2");
  ada.type("ty").await("This ends game 2").type("yes\r").await_gone("This ends").await("Turn 2");
  CHECK(server.game(2).at("state") == "ended");
  CHECK(count_events(server.unfinished_log(3), EventKind::fork) == 1);
}

TEST_CASE_METHOD(ToyServer, "a player and a watcher see an animation that is not logged") {
  Client player = server.play("ada");
  player.await("Turn 0");
  Client watcher = server.watch("ada");
  watcher.await("Turn 0");
  const std::size_t events = server.unfinished_log(1).size();
  player.type("A");
  for (Client* const client : {&player, &watcher}) {
    await_sent(*client, "<1100>");
    client->await("Turn 1, settled");
  }
  CHECK(server.unfinished_log(1).size() == events + 1);
}

TEST_CASE("a local player has animations and keeps options in the data folder") {
  const Scratch scratch;
  const Words play = Words{gloam_program(), "play", "--data", scratch / "data"} + with_toy();
  Client first(play);
  await_sent(first.await("Toy descent").type("ga"), "<2>");
  CHECK(first.await("settled").type("S").await_exit() == 0);
  Client(play + Words{"--mode", "arena"}).await("Options: glyphs=ascii;");

  scratch.write("data/options", "\x7f");
  const Ran damaged = run(play);
  CHECK(damaged.status == 2);
  CHECK_THAT(damaged.errors, Contains("options is damaged"));
}

TEST_CASE_METHOD(ToyServer, "the lobby offers every mode and leads a newcomer to the tutorial") {
  Client client = server.lobby("ada");
  client.await("> b) Begin the tutorial").type("p").await("How to go down.");
  CHECK_THAT(client.screen(), Contains("> d) Play the descent") && Contains("All the way down.") &&
                                  Contains("s) Play the sprint") && Contains("a) Play the arena"));
  client.type("q\r").await("Toy tutorial").type(".S").await("Resume your tutorial");
  client.type("p")
      .await("saved at turn 2")
      .type("t")
      .await("Turn 2")
      .type("Q")
      .await("over")
      .type("\r");
  client.await("unranked, verified").type("q").await("> p) Play").type("paQ");
  CHECK(server.await_verdict(2).at("ranked") == true);
  const auto scores = server.list({"scores"});
  REQUIRE(scores.size() == 1);
  CHECK(scores[0].at("mode") == "arena");

  protocol::Replay forged = protocol::decode_replay(server.ask({"replay", "1"}).output).replay;
  forged.ranked = true;
  const std::string file = server.scratch().write("g.gloam", protocol::encode_replay(forged));
  CHECK_THAT(server.gloam({"verify", file, "--engine", toy_engine()}).output,
             Contains("rejected") && Contains("never ranked"));
}

}  // namespace gloam::test

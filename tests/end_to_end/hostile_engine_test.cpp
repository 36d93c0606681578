#include <catch2/catch.hpp>

#include "tests/support/fixtures/games.hpp"
#include "tests/support/fixtures/server.hpp"

// The stand-in's misdeeds are chosen by the player's name, and most are set off by `!`.

namespace gloam::test {
namespace {

struct HostileServer {
  Server server{
      {"--set", "engine.path=" + stand_in_engine().string(), "--set", "engine.answer_ms=500"}};
};

}  // namespace

TEST_CASE_METHOD(HostileServer, "a false score is rejected and never listed") {
  for (const char* const name : {"liar", "boaster", "honest"}) {
    server.add_player(name);
    Client client = server.play(name);
    begin_game(client).type("!Qyes\r");
    server.await_verdict(static_cast<std::int64_t>(server.list({"games"}).size()));
  }
  CHECK(server.game(1).at("verdict") == "rejected");
  CHECK_THAT(server.game(1).at("objection"), Catch::Contains("claimed score is '999999'"));
  CHECK(server.game(2).at("verdict") == "rejected");
  const auto scores = server.list({"scores"});
  REQUIRE(scores.size() == 1);
  CHECK(scores[0].at("player") == "honest");
}

TEST_CASE_METHOD(HostileServer, "an engine that breaks the protocol or spins unasked is replaced") {
  const auto [name, cause] = GENERATE(table<std::string, std::string>(
      {{"idler", "kept running"}, {"chatterer", "without being asked"}, {"flooder", "4 MiB"}}));
  server.add_player(name);
  Client client = server.play(name);
  begin_game(client);
  const pid_t engine = server.engines().at(0);
  client.type("!");
  CHECK(eventually([&] { return !is_alive(engine); }));
  give_up(client);
  CHECK_THAT(server.log(), Catch::Contains(cause));
  CHECK(server.await_verdict(1).at("ranked") == true);
}

TEST_CASE_METHOD(HostileServer, "an engine that fails only in play is stopped and voids no key") {
  const std::string name = GENERATE("spinner", "faker");
  server.add_player(name);
  server.add_player("honest");
  Client client = server.play(name);
  begin_game(client).type("!");
  {
    Client other = server.play("honest");
    give_up(begin_game(other));
  }
  CHECK(client.await("keeps failing").await_exit() == 2);
  CHECK(eventually([&] { return server.engines().empty(); }));
  CHECK(server.game(1).at("state") == "saved");
  CHECK(protocol::count_events(server.unfinished_log(1), protocol::EventKind::voided) == 0);
}

TEST_CASE_METHOD(HostileServer, "a key that crashes the verifier too is voided in public") {
  server.add_player("crasher");
  Client client = server.play("crasher");
  begin_game(client).type("!").await("voided");
  CHECK(server.game(1).at("ranked") == false);
  give_up(client);
  CHECK(server.await_verdict(1).at("verdict") == "verified");
  CHECK(server.list({"scores"}).empty());
  const auto file = protocol::decode_replay(server.ask({"replay", "1"}).output);
  CHECK(protocol::count_events(file.replay.log, protocol::EventKind::voided) == 1);
}

TEST_CASE_METHOD(HostileServer, "a key that crashes every seat's engine is voided for the party") {
  server.add_player("crasher");
  server.add_player("bob");
  Client first = server.resume("crasher", "sprint --with bob");
  Client second = server.resume("bob", "sprint --with crasher");
  begin_game(first);
  begin_game(second).type("!").await("voided");
  for (Client* const member : {&first, &second}) {
    member->type("Q").await("Leave this party").type("yes\r");
  }
  const auto game = server.await_verdict(server.newest_game_id());
  CHECK(game.at("verdict") == "verified");
  CHECK(game.at("ranked") == false);
}

}  // namespace gloam::test

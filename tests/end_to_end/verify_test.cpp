#include <catch2/catch.hpp>

#include "tests/support/fixtures/games.hpp"
#include "tests/support/fixtures/server.hpp"

namespace gloam::test {
namespace {

struct ReplayFiles {
  Ran verify_bytes(const std::string& bytes, const Words& options = {}) const {
    return run(Words{gloam_program(), "verify", scratch.write("g.gloam", bytes), "--data",
                     scratch / "data"} +
               options);
  }

  /// The replay gets a checksum that fits, as a forger would give it.
  void check_rejected(const protocol::Replay& forged, const std::string& cause) const {
    const Ran ran = verify_bytes(protocol::encode_replay(forged));
    CHECK(ran.status == 1);
    CHECK_THAT(ran.output, Catch::Contains("rejected") && Catch::Contains(cause));
  }

  Scratch scratch;
  protocol::Replay game = bot_replay("won");
};

}  // namespace

TEST_CASE_METHOD(ReplayFiles, "a changed key is rejected at the first event that disagrees") {
  CHECK(verify_bytes(protocol::encode_replay(game)).status == 0);
  game.log.at(100).value = '~';
  // Each 64 keys are followed by their checkpoint.
  check_rejected(game, "event 129 disagrees");
  check_rejected(game, "events 64 to 128");
  const auto report =
      nlohmann::json::parse(verify_bytes(protocol::encode_replay(game), {"--json"}).output);
  CHECK(report.at(0).at("verdict") == "rejected");
  CHECK(report.at(0).at("event") == 129);
}

TEST_CASE_METHOD(ReplayFiles, "other changes to a replay are rejected with the cause") {
  protocol::Replay forged = game;
  forged.result.set("score", game.result.number("score") + 1);
  check_rejected(forged, "claimed score");

  forged = game;
  forged.setup.seed.world[3] ^= 1;
  check_rejected(forged, "world key does not match");
  forged.commitments = protocol::commit_to(forged.setup);
  check_rejected(forged, "not the one that its text gives");
  forged.setup.seed_text = "";
  check_rejected(forged, "or in the seed");

  forged = game;
  forged.setup.player = "eve";
  check_rejected(forged, "player");

  forged = game;
  forged.log.resize(70);
  check_rejected(forged, "does not end the game");

  forged = game;
  forged.ranked = true;
  check_rejected(forged, "chosen seed");

  forged = game;
  std::erase_if(forged.log,
                [](const auto& event) { return event.kind != protocol::EventKind::key; });
  forged.log.insert(forged.log.begin(), protocol::key_event(protocol::key_of('~')));
  check_rejected(forged, "claimed keys");

  std::string bytes = protocol::encode_replay(game);
  bytes[bytes.size() / 2] ^= 1;
  const Ran damaged = verify_bytes(bytes);
  CHECK(damaged.status == 1);
  CHECK_THAT(damaged.output, Catch::Contains("checksum"));
}

TEST_CASE_METHOD(ReplayFiles, "a file that cannot be checked gets one line with the cause") {
  const std::string whole = protocol::encode_replay(game);
  const auto [bytes, cause] = GENERATE_COPY(table<std::string, std::string>({
      {whole.substr(0, 200), "truncated"},
      {whole + std::string(protocol::most_replay_bytes, ' '), "too large"},
      {"<html>", "not a Gloam replay"},
      {"", "empty"},
  }));
  const Ran ran = verify_bytes(bytes);
  CHECK(ran.status == 2);
  CHECK_THAT(ran.errors, Catch::Contains(cause) && Catch::Contains("g.gloam"));
  CHECK(std::ranges::count(ran.errors, '\n') == 1);
}

TEST_CASE("a game changed in the database is rejected and leaves the scores") {
  const Server server;
  server.add_player("ada");
  for (std::int64_t id = 1; id <= 5; ++id) {
    Client client = server.play("ada");
    give_up(begin_game(client));
    server.await_verdict(id);
  }
  CHECK(server.gloam({"verify", "--all"}).status == 0);

  server.database().run_script(R"(
    update games set score = score + 5000 where id = 1;
    update game_seeds set action_key = world_key where game_id = 2;
    update game_records set dump = dump || 'and was crowned' where game_id = 3;
    update game_records set packed_log = substr(packed_log, 1, 9) where game_id = 4)");
  const Ran one = server.gloam({"verify", "--game", "1"});
  CHECK(one.status == 1);
  CHECK_THAT(one.output, Catch::Contains("claimed score is '5000', but the replay gives '0'"));
  const Ran all = server.gloam({"verify", "--all"});
  CHECK(all.status == 1);
  CHECK_THAT(all.output, Catch::Contains("1 verified, 4 rejected"));
  const auto scores = server.list({"scores"});
  REQUIRE(scores.size() == 1);
  CHECK(scores[0].at("id") == 5);

  server.database().run("update engines set program = program || 'x'::bytea");
  const Ran altered = server.gloam({"verify", "--game", "5"});
  CHECK(altered.status == 2);
  CHECK_THAT(altered.errors, Catch::Contains("not the one that this server signed"));
}

}  // namespace gloam::test

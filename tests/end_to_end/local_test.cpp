#include <catch2/catch.hpp>
#include <nlohmann/json.hpp>

#include "tests/support/fixtures/basics.hpp"
#include "tests/support/fixtures/games.hpp"

namespace gloam::test {
namespace {

struct LocalGames {
  Words gloam(const Words& words) const {
    return Words{gloam_program()} + words + Words{"--data", scratch / "data"};
  }

  Scratch scratch;
};

}  // namespace

TEST_CASE_METHOD(LocalGames, "a local game survives a kill and leaves a replay that verifies") {
  const Words play = gloam({"play", "--seed", "moth", "--out", scratch / "g.gloam"});
  Client first(play);
  wait_until_turn(begin_game(first), 2).type("Qy").await(": y");
  const std::string prompt = first.screen();
  first.drop_line();

  Client second(play);
  CHECK(second.await_screen(prompt).type("es\r").await("Press Enter").type("\r").await_exit() == 0);
  CHECK_THAT(second.transcript(), Catch::Contains("How it ended"));
  const Ran verified = run(gloam({"verify", scratch / "g.gloam"}));
  CHECK(verified.status == 0);
  CHECK_THAT(verified.output, Catch::Contains("in 2 turns") && Catch::Contains("signer  none"));
  Client(play).await("recommended");
}

TEST_CASE_METHOD(LocalGames, "a local game and its replay outlive an upgrade") {
  const Words play = gloam({"play", "--out", scratch / "g.gloam"});
  CHECK(run(play + Words{"--set", "engine.path=" + stand_in_engine().string()}, "\r").status == 0);
  CHECK(run(play, "Qyes\r").status == 0);
  const auto report =
      nlohmann::json::parse(run(gloam({"verify", scratch / "g.gloam", "--json"})).output).at(0);
  CHECK(report.at("verdict") == "verified");
  CHECK(report.at("state") == "ended");
  CHECK(report.at("ruleset") != practice_setup("moth").ruleset);
}

TEST_CASE_METHOD(LocalGames, "the games of the bot verify and add up to its report") {
  const Ran played =
      run(gloam({"bot", "--seed", "moth", "--games", "20", "--out", scratch / "games", "--json"}));
  REQUIRE(played.status == 0);
  const auto report = nlohmann::json::parse(played.output);
  Words files;
  for (const auto& entry : std::filesystem::directory_iterator(scratch / "games")) {
    files.push_back(entry.path());
  }
  const Ran verified = run(gloam(Words{"verify", "--json"} + files));
  CHECK(verified.status == 0);
  std::int64_t turns = 0;
  std::int64_t keys = 0;
  for (const auto& game : nlohmann::json::parse(verified.output)) {
    turns += game.at("turns").get<std::int64_t>();
    keys += game.at("keys").get<std::int64_t>();
  }
  CHECK(files.size() == 20);
  CHECK(report.at("games") == 20);
  CHECK(report.at("turns") == turns);
  CHECK(report.at("keys") == keys);
  CHECK(run(gloam({"bot", "--mode", "marathon"})).status == 2);
}

TEST_CASE_METHOD(LocalGames, "the benchmarks give their figures") {
  const Ran ran = run(gloam({"bench", "replay", "memory", "--json"}));
  REQUIRE(ran.status == 0);
  const auto figures = nlohmann::json::parse(ran.output);
  CHECK(figures.at("replay").at("turns_per_second") > 0);
  CHECK(figures.at("memory").at("engine_kib") > 0);
  CHECK_FALSE(figures.contains("key"));
  CHECK(run(gloam({"bench", "warp"})).status == 2);
}

}  // namespace gloam::test

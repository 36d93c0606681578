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
  const Words play =
      gloam({"play", "--mode", "sprint", "--seed", "moth", "--out", scratch / "g.gloam"});
  Client first(play);
  wait_until_turn(begin_game(first), 2).type("Qy").await(": y");
  const std::string prompt = first.screen();
  first.drop_connection();

  Client second(play);
  CHECK(second.await_screen(prompt).type("es\r").await("Press Enter").type("\r").await_exit() == 0);
  CHECK_THAT(second.transcript(), Catch::Contains("How it ended"));
  const Ran verified = run(gloam({"verify", scratch / "g.gloam"}));
  CHECK(verified.status == 0);
  CHECK_THAT(verified.output, Catch::Contains("in 2 turns") && Catch::Contains("signer  none"));
  Client(play).await("recommended");
}

TEST_CASE_METHOD(LocalGames, "a local game and its replay outlive an upgrade") {
  const Words play = gloam({"play", "--mode", "sprint", "--out", scratch / "g.gloam"});
  CHECK(run(play + Words{"--set", "engine.path=" + stand_in_engine().string()}, "\r").status == 0);
  CHECK(run(play, "Qyes\r").status == 0);
  const auto report =
      nlohmann::json::parse(run(gloam({"verify", scratch / "g.gloam", "--json"})).output).at(0);
  CHECK(report.at("verdict") == "verified");
  CHECK(report.at("state") == "ended");
  CHECK(report.at("ruleset") != practice_setup("moth").ruleset);
}

TEST_CASE_METHOD(LocalGames, "the games of the bot verify and add up to its report") {
  const Ran played = run(gloam({"bot", "--mode", "sprint", "--seed", "moth", "--games", "20",
                                "--out", scratch / "games", "--json"}));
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
  CHECK_THAT(run(gloam({"bot", "--duels", "--rounds", "1"})).output, Catch::Contains("cave rat"));
}

TEST_CASE_METHOD(LocalGames, "a thousand sprints of bots in parties verify, and some are won") {
  const auto [size, count] = GENERATE(table<int, int>({{2, 700}, {3, 150}, {4, 150}}));
  constexpr int games_per_run = 50;
  int wins = 0;
  for (int first = 0; first < count; first += games_per_run) {
    const std::string seed = std::to_string(size) + "-" + std::to_string(first);
    const Ran played =
        run(gloam({"bot", "--mode", "sprint", "--party", std::to_string(size), "--seed", seed,
                   "--games", std::to_string(games_per_run), "--out", scratch / seed, "--json"}));
    REQUIRE(played.status == 0);
    wins += nlohmann::json::parse(played.output).at("wins").get<int>();
    Words files;
    for (const auto& entry : std::filesystem::directory_iterator(scratch / seed)) {
      files.push_back(entry.path());
    }
    CHECK_THAT(run(gloam(Words{"verify"} + files)).output,
               Catch::Contains(std::to_string(games_per_run) + " verified, 0 rejected"));
  }
  CHECK(10 * wins >= count);
  CHECK(10 * wins <= 4 * count);
}

TEST_CASE_METHOD(LocalGames, "a tool gets its arguments whole and in order") {
  // A copy of gloam runs whatever tools lie beside it.
  std::filesystem::copy_file(gloam_program(), scratch / "gloam");
  permissions(
      std::filesystem::path(scratch.write("gloam-tools", "#!/bin/sh\nprintf '[%s]' \"$@\"")),
      std::filesystem::perms::owner_all);
  const Words settings{"--data", scratch / "data", "--set",
                       "engine.path=" + real_engine().string()};
  const Words arguments{"--seed", "play", "--place", "two words", "--depth", "-1", "--new=1", "-h"};
  const std::string passed = "[--seed][play][--place][two words][--depth][-1][--new=1][-h]";
  CHECK(run(Words{scratch / "gloam", "map"} + arguments + settings).output == "[map]" + passed);
  CHECK_THAT(run(Words{scratch / "gloam", "bot"} + settings + arguments).output,
             Catch::StartsWith("[bot][--engine-hash]") && Catch::EndsWith(passed));
}

TEST_CASE_METHOD(LocalGames,
                 "another clock and time zone and locale and width give the same hashes") {
  const protocol::Replay game = bot_replay("died");
  const auto played = [&](const Words& surroundings, const Window& window) {
    Client client(surroundings + gloam({"play", "--mode", "sprint", "--seed", game.setup.seed_text,
                                        "--out", scratch / "g.gloam"}),
                  window);
    CHECK(client.await("recommended")
              .type(typed(game.log))
              .await("Press Enter")
              .type("\r")
              .await_exit() == 0);
    return protocol::decode_replay(contents_of(scratch / "g.gloam")).replay;
  };
  const Words elsewhere{"env",
                        "TZ=Pacific/Chatham",
                        "LC_ALL=tr_TR.UTF-8",
                        "ASAN_OPTIONS=verify_asan_link_order=0",
                        "faketime",
                        "-f",
                        "+9000d"};
  const protocol::Replay here = played({"env", "TZ=UTC"}, {});
  const protocol::Replay there = played(elsewhere, {.size = {213, 61}, .term = "vt100"});
  // The first event has the time.
  CHECK(there.log.front().value > here.log.front().value + 8999 * 86400);
  CHECK(there.result == here.result);
  CHECK(there.result.text("hash") == game.result.text("hash"));
  CHECK(run(gloam({"verify", scratch / "g.gloam"})).status == 0);
}

TEST_CASE_METHOD(LocalGames, "the benchmarks give their figures") {
  Process bench(gloam({"bench", "replay", "memory", "descent", "floor", "--json"}));
  // The benchmark commits many thousands of keys, which on a busy disk takes minutes.
  for (int minutes = 0; minutes < 3 && !eventually([&] { return bench.status().has_value(); });) {
    ++minutes;
  }
  REQUIRE(bench.wait() == 0);
  const auto figures = nlohmann::json::parse(bench.output());
  CHECK(figures.at("replay").at("turns_per_second") > 0);
  CHECK(figures.at("memory").at("engine_kib") > 0);
  CHECK(figures.at("floor").at("floors") > 0);
  CHECK(figures.at("descent").at("engine_kib") > 0);
  CHECK(figures.at("descent").at("file_bytes_per_key") <= 2);
  CHECK_FALSE(figures.contains("key"));
  CHECK(run(gloam({"bench", "warp"})).status == 2);
}

}  // namespace gloam::test

#include "game/tools/batch/batch.hpp"

#include <catch2/catch.hpp>

#include <filesystem>
#include <fstream>
#include <sstream>

#include "game/protocol/replay/replay_file.hpp"
#include "game/tools/bot/play.hpp"

namespace gloam::tools {
namespace {

struct ScratchFolder {
  ~ScratchFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path, ignored);
  }

  std::filesystem::path path = std::filesystem::temp_directory_path() /
                               ("gloam-bot-" + protocol::to_hex(protocol::random_bytes32()));
};

TEST_CASE("a batch writes a replay file for each game") {
  protocol::start_crypto();
  const ScratchFolder folder;
  const int games = GENERATE(1, 2);
  play_batch({.mode = "Sprint",
              .seed = "x",
              .games = games,
              .out = folder.path / "new",
              .engine_hash = "ab"});
  std::ostringstream bytes;
  bytes << std::ifstream(folder.path / "new" / (games == 1 ? "x.gloam" : "x.0002.gloam")).rdbuf();
  const protocol::Replay replay = protocol::decode_replay(bytes.str()).replay;
  CHECK(replay.setup.seed_text == (games == 1 ? "x" : "x-2"));
  CHECK(replay.setup.seed == protocol::seed_from_text(replay.setup.seed_text));
  CHECK(replay.setup.mode == "sprint");
  CHECK(replay.engine_hash == "ab");
  CHECK(replay.result == play_game(replay.setup).result);
}

TEST_CASE("the replays of different seeds share a folder") {
  protocol::start_crypto();
  const ScratchFolder folder;
  for (const char* seed : {"x", "x.0001", "../x", "x/", "x%2f"}) {
    for (const int games : {1, 2}) {
      play_batch({.mode = "tutorial", .seed = seed, .games = games, .out = folder.path});
    }
  }
  CHECK(std::distance(std::filesystem::directory_iterator(folder.path), {}) == 15);
}

TEST_CASE("a batch takes only seeds that a person could play") {
  protocol::start_crypto();
  for (const std::string& seed :
       {std::string(), std::string(65, 'x'), std::string("a\tb"), std::string("\xc3\xa9")}) {
    CHECK_THROWS_WITH(play_batch({.mode = "sprint", .seed = seed}),
                      "a seed is 1 to 64 characters of plain ASCII");
  }
  CHECK_NOTHROW(play_batch({.mode = "tutorial", .seed = std::string(62, 'x'), .games = 9}));
  CHECK_THROWS_WITH(play_batch({.mode = "sprint", .seed = std::string(62, 'x'), .games = 10}),
                    Catch::Contains("'-10'"));
}

TEST_CASE("a batch can keep to one background and write dumps and tells of its progress") {
  protocol::start_crypto();
  const ScratchFolder folder;
  std::vector<int> steps;
  const BatchTotals tally =
      play_batch({.mode = "tutorial",
                  .seed = "x",
                  .games = 4,
                  .out = folder.path,
                  .background = "hedge-MAGE",
                  .dumps = true},
                 [&](int done, int all) { steps.push_back(10 * all + done); });
  CHECK(tally.by_background.games == Counts{{"Hedge mage", 4}});
  CHECK(steps == std::vector{41, 42, 43, 44});
  std::ostringstream dump;
  dump << std::ifstream(folder.path / "x.0003.txt").rdbuf();
  CHECK_THAT(dump.str(), Catch::Contains("bot the Hedge mage"));
}

TEST_CASE("a batch names what is wrong with it") {
  CHECK_THROWS_WITH(play_batch({.mode = "sprint", .seed = "x", .background = "baker"}),
                    Catch::StartsWith("unknown background 'baker'; the backgrounds are: Watchman"));
  CHECK_THROWS_WITH(play_batch({.mode = "stroll", .seed = "x"}),
                    "unknown mode 'stroll'; the modes are: descent, sprint, arena, tutorial");
  CHECK_THROWS_WITH(play_batch({.mode = "sprint", .seed = "x", .out = "/dev/null/games"}),
                    Catch::StartsWith("cannot make the folder /dev/null/games"));
}

}  // namespace
}  // namespace gloam::tools

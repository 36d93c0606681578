#include <catch2/catch.hpp>

#include <filesystem>
#include <fstream>
#include <set>
#include <sstream>

#include "game/protocol/replay/replay_file.hpp"
#include "game/tools/batch/batch.hpp"
#include "game/tools/bot/play.hpp"
#include "game/ui/words/text.hpp"
#include "tests/game/support/playing.hpp"
#include "tests/game/support/scene.hpp"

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

void check_dump(const std::string& dump) {
  std::istringstream lines(dump);
  for (std::string line; std::getline(lines, line);) {
    REQUIRE((line.size() <= 80 && line == ui::printable(line)));
  }
}

TEST_CASE("the bot's wins and deaths replay to the same result and a tidy dump") {
  std::set<std::string> outcomes;
  for (int seed = 0; seed < 20; ++seed) {
    const protocol::Setup setup = testing::sprint_setup("bot " + std::to_string(seed));
    const PlayedGame played = play_game(setup);
    ui::Game game(setup);
    for (const protocol::Event& event : played.log) {
      game.apply(event);
    }
    const ui::Ending ending = game.ending();
    for (const auto& [name, value] : ending.result) {
      CHECK(played.result.text(name) == value);
    }
    check_dump(ending.dump);
    CHECK(testing::shows(testing::screen_of(game), "Press Enter"));
    outcomes.insert(ending.result.text("outcome"));
  }
  CHECK(outcomes == std::set<std::string>{"died", "won"});
}

TEST_CASE("the bot wins a fair share of sprints with every background") {
  protocol::start_crypto();
  const Tally tally = play_batch({.mode = "sprint", .seed = "balance", .games = 300});
  CHECK(tally.wins + tally.deaths == 300);
  CHECK(tally.wins >= 45);
  CHECK(tally.wins <= 150);
  CHECK(tally.wins_by_background.size() == 3);
  for (const auto& [background, wins] : tally.wins_by_background) {
    CHECK(10 * wins > tally.games_by_background.at(background));
  }
}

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
      play_batch({.mode = "sprint", .seed = seed, .games = games, .out = folder.path});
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
  CHECK_NOTHROW(play_batch({.mode = "sprint", .seed = std::string(62, 'x'), .games = 9}));
  CHECK_THROWS_WITH(play_batch({.mode = "sprint", .seed = std::string(62, 'x'), .games = 10}),
                    Catch::Contains("'-10'"));
}

TEST_CASE("a batch names what is wrong with it") {
  CHECK_THROWS_WITH(play_batch({.mode = "stroll", .seed = "x"}),
                    "unknown mode 'stroll'; the modes are: sprint");
  CHECK_THROWS_WITH(play_batch({.mode = "sprint", .seed = "x", .out = "/dev/null/games"}),
                    Catch::StartsWith("cannot make the folder /dev/null/games"));
}

}  // namespace
}  // namespace gloam::tools

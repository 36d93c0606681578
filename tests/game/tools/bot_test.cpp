#include "game/tools/bot/bot.hpp"

#include <catch2/catch.hpp>

#include <set>
#include <sstream>

#include "game/protocol/wire/crypto.hpp"
#include "game/tools/batch/batch.hpp"
#include "game/ui/words/text.hpp"
#include "tests/game/support/playing.hpp"

namespace gloam::tools {
namespace {

/// Replays the game, and returns its outcome.
std::string check_replay(const protocol::Setup& setup) {
  const PlayedGame played = play_game(setup);
  ui::Game game(setup);
  CHECK(game.ended_world() == nullptr);
  for (const protocol::Event& event : played.log) {
    game.apply(event);
  }
  const ui::Ending ending = game.ending();
  for (const auto& [name, value] : ending.result) {
    CHECK(played.result.text(name) == value);
  }
  std::istringstream lines(ending.dump);
  for (std::string line; std::getline(lines, line);) {
    REQUIRE((line.size() <= 80 && line == ui::printable(line)));
  }
  CHECK(testing::shows(testing::screen_of(game), "Press Enter"));
  return ending.result.text("outcome");
}

}  // namespace

TEST_CASE("the bot's wins and deaths replay to the same result and a tidy dump") {
  protocol::start_crypto();
  const std::string mode = GENERATE("descent", "sprint", "arena");
  std::set<std::string> outcomes;
  for (int seed = 0; seed < 60 && outcomes.size() < 2; ++seed) {
    outcomes.insert(check_replay(setup_for(mode, "bot " + std::to_string(seed))));
  }
  CHECK(outcomes == std::set<std::string>{"died", "won"});
}

TEST_CASE("the bot always finishes the tutorial") {
  protocol::start_crypto();
  const BatchTotals tally = play_batch({.mode = "tutorial", .seed = "balance", .games = 40});
  CHECK(tally.wins == 40);
  CHECK(tally.by_background.games.size() == 5);
  CHECK(tally.by_people.games.size() == 4);
}

TEST_CASE("the bot wins a fair share of sprints with every background") {
  protocol::start_crypto();
  const BatchTotals tally = play_batch({.mode = "sprint", .seed = "balance", .games = 200});
  CHECK(tally.stuck.empty());
  CHECK(tally.wins >= 30);
  CHECK(tally.wins <= 100);
  CHECK(tally.by_branch.games.size() == 10);
  for (const auto& [background, wins] : tally.by_background.wins) {
    CHECK(10 * wins > tally.by_background.games.at(background));
  }
}

TEST_CASE("the bot wins some arenas and never gets stuck in one") {
  protocol::start_crypto();
  const BatchTotals tally = play_batch({.mode = "arena", .seed = "balance", .games = 60});
  CHECK(tally.stuck.empty());
  CHECK(tally.wins >= 8);
  CHECK(tally.wins <= 36);
}

TEST_CASE("descents are hard but seldom end on the first two floors") {
  protocol::start_crypto();
  BatchTotals tally = play_batch({.mode = "descent", .seed = "balance", .games = 50});
  CHECK(tally.stuck.empty());
  CHECK(tally.wins <= 18);
  CHECK(tally.deaths_by_depth["1"] + tally.deaths_by_depth["2"] <= 4);
}

TEST_CASE("a bot that only explores and attacks and descends wins no descent") {
  protocol::start_crypto();
  const BatchTotals tally =
      play_batch({.mode = "descent", .seed = "balance", .games = 60, .policy = Policy::naive});
  CHECK(tally.deaths == 60);
}

TEST_CASE("the bot knows when its keys are getting it nowhere") {
  protocol::start_crypto();
  ui::Game game(setup_for("sprint", "deaf"));
  testing::press(game, "a");
  Bot bot(Policy::careful, content::Background::watchman, core::Stream({}, "whims"));
  int decisions = 0;
  for (; decisions < 100'000 && !bot.is_stuck(); ++decisions) {
    bot.next_keys(game.view());
  }
  CHECK(decisions > 1000);
  CHECK(bot.is_stuck());
}

}  // namespace gloam::tools

#include <catch2/catch.hpp>

#include "game/rules/turns/play.hpp"
#include "game/tools/bot/play.hpp"
#include "tests/game/support/playing.hpp"
#include "tests/game/support/scene.hpp"

namespace gloam::ui {
namespace {

using protocol::EventKind;
using namespace testing;

Game begun(const std::string& seed) {
  Game game(sprint_setup(seed));
  press(game, "\r");
  return game;
}

void mash(Game& game) {
  for (int round = 0; round < 1000 && !game.has_ended(); ++round) {
    press(game, "o\t>");
  }
}

TEST_CASE("an unknown mode is refused") {
  protocol::Setup setup = sprint_setup("mode");
  setup.mode = "marathon";
  CHECK_THROWS_AS(Game(setup), std::invalid_argument);
  CHECK(modes() == std::vector<std::string>{"sprint"});
}

TEST_CASE("a copy goes its own way") {
  Game game = begun("copy");
  const Game copy = game;
  CHECK(copy.hash() == game.hash());
  press(game, ".");
  CHECK(copy.status().number("turns") == 0);
  CHECK(copy.hash() != game.hash());
}

TEST_CASE("attaching and drawing after every key change nothing") {
  Game plain(sprint_setup("attach"));
  Game disturbed = plain;
  core::Stream rolls({}, "attach");
  for (int key = 0; key < 1500; ++key) {
    const protocol::Event event = protocol::key_event(random_key(rolls));
    plain.apply(event);
    disturbed.apply(event);
    disturbed.apply({.kind = EventKind::attach, .value = 1});
    disturbed.take_milestones();
    screen_of(disturbed);
    REQUIRE(plain.hash() == disturbed.hash());
  }
  CHECK(plain.status().number("turns") > 50);
}

TEST_CASE("leaving ignores keys until an attach") {
  Game game = begun("leave");
  press(game, "S");
  const auto left = game.hash();
  press(game, "..o");
  CHECK(game.wants_to_leave());
  game.apply({.kind = EventKind::attach});
  CHECK_FALSE(game.wants_to_leave());
  CHECK(game.hash() == left);
  press(game, ".");
  CHECK(game.status().number("turns") == 1);
}

TEST_CASE("keys that take no turn change no later roll") {
  Game brisk = begun("idle");
  Game idle = brisk;
  for (int round = 0; round < 400; ++round) {
    press(idle, "xhj\t\033i\033d\033? \033\020kk\033/\033Qno\rQyes\033<g");
  }
  CHECK(idle.status().number("turns") == 0);
  mash(brisk);
  mash(idle);
  REQUIRE(brisk.has_ended());
  CHECK(brisk.ending().dump == idle.ending().dump);
}

TEST_CASE("giving up takes the word yes") {
  Game game = begun("quit");
  press(game, "Qye");
  CHECK(shows(screen_of(game), "Give up this game for good? Type yes and Enter: ye"));
  press(game, "\r");
  CHECK_FALSE(game.has_ended());
  press(game, "Qyez\x7fs\r");
  REQUIRE(game.has_ended());
  CHECK(game.ending().result.text("outcome") == "quit");
  CHECK(shows(screen_of(game), "Press Enter"));
  const auto ended = game.hash();
  press(game, "o.");
  game.apply({.kind = EventKind::forced_end, .data = "again"});
  CHECK(game.hash() == ended);
}

TEST_CASE("a forced end works even before a character is chosen") {
  Game game(sprint_setup("forced"));
  game.apply({.kind = EventKind::options, .data = "\xff not fields"});
  game.apply({.kind = EventKind::forced_end, .data = "time\033 is up"});
  const protocol::Fields result = game.ending().result;
  CHECK(result.text("outcome") == "ended");
  CHECK(result.text("cause") == "time? is up");
}

TEST_CASE("each milestone is given once") {
  Game game = begun("milestones");
  const auto first = game.take_milestones();
  REQUIRE(first.size() == 1);
  CHECK(first[0].text("text") == "reached the Cellars, at depth 1");
  CHECK(game.take_milestones().empty());
}

TEST_CASE("a game near its cap of keys is warned and then ended") {
  Game game = begun("keys");
  press(game, std::string(warning_event, ' '));
  CHECK(shows(screen_of(game), "This game will end in 19999 more keys"));
  press(game, std::string(19'998, ' '));
  CHECK_FALSE(game.has_ended());
  press(game, " ");
  CHECK(game.ending().result.text("outcome") == "ended");
  STATIC_REQUIRE(most_game_events <= protocol::most_events / 2);
}

TEST_CASE("a game near its cap of turns is warned and then ended") {
  Scene scene({"#", "#@#"});
  scene.wait(rules::warning_turn);
  CHECK(shows(scene.screen(), "this game will end in 5,000 turns"));
  scene.wait(6000);
  CHECK(scene.world.fate.outcome == rules::Outcome::ended);
  CHECK(scene.world.turns == rules::most_turns);
}

TEST_CASE("mashing explore and fight and descend dies") {
  int deaths = 0;
  for (int seed = 0; seed < 100; ++seed) {
    Game game = begun("mash " + std::to_string(seed));
    mash(game);
    deaths += game.ending().result.text("outcome") == "died" ? 1 : 0;
  }
  CHECK(deaths >= 98);
}

TEST_CASE("random keys never crash or hang") {
  core::Stream rolls({}, "random keys");
  std::int64_t deepest = 0;
  for (int seed = 0; seed < 100; ++seed) {
    // Random keys die young, so the bot plays the first part of each game.
    const protocol::Setup setup = sprint_setup("random " + std::to_string(seed));
    const protocol::Log log = tools::play_game(setup).log;
    Game game(setup);
    for (std::size_t event = 0; event < log.size() * seed / 100; ++event) {
      game.apply(log[event]);
    }
    for (int key = 0; key < 3000 && !game.has_ended(); ++key) {
      game.apply(protocol::key_event(random_key(rolls)));
      if (key % 100 == 0) {
        screen_of(game, {80 + key % 90, 24 + key % 31});
      }
    }
    game.apply({.kind = EventKind::forced_end, .data = "enough"});
    deepest = std::max(deepest, game.ending().result.number("depth"));
  }
  CHECK(deepest == 5);
}

}  // namespace
}  // namespace gloam::ui

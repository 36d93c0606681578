#include <catch2/catch.hpp>

#include <set>

#include "game/rules/turns/play.hpp"
#include "game/ui/input/events.hpp"
#include "game/ui/records/results.hpp"
#include "tests/game/support/playing.hpp"
#include "tests/game/support/scene.hpp"

namespace gloam::ui {
namespace {

using namespace testing;

Game begun(const std::string& seed) {
  Game game(sprint_setup(seed));
  press(game, "\r");
  return game;
}

/// Presses explore, fight and descend, and waits a turn where they get nowhere, as at a hazard.
void mash(Game& game) {
  for (int round = 0; round < 10'000 && !game.has_ended(); ++round) {
    const int turns = game.turns();
    press(game, "o\t>\r\033");
    press(game, game.turns() == turns ? "." : "");
  }
}

TEST_CASE("an unknown mode is refused") {
  protocol::Setup setup = sprint_setup("mode");
  setup.mode = "marathon";
  CHECK_THROWS_AS(Game(setup), std::invalid_argument);
  CHECK(modes() == std::vector<std::string>{"descent", "sprint", "arena", "tutorial"});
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
  Game plain(setup_for(GENERATE("descent", "sprint", "arena", "tutorial"), "attach"));
  Game disturbed = plain;
  core::Stream rolls({}, "attach");
  for (int key = 0; key < 1500; ++key) {
    const protocol::Event event = protocol::key_event(random_key(rolls));
    plain.apply(event);
    disturbed.apply(event);
    disturbed.apply({.kind = protocol::EventKind::attach, .value = 1});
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
  game.apply({.kind = protocol::EventKind::attach});
  CHECK_FALSE(game.wants_to_leave());
  CHECK(game.hash() == left);
  press(game, ".");
  CHECK(game.status().number("turns") == 1);
}

TEST_CASE("keys that take no turn change no later roll") {
  Game brisk = begun("idle");
  Game idle = brisk;
  for (int round = 0; round < 400; ++round) {
    press(idle,
          "xhj\t\033i\033d\033? \033\020kk\033/\033Qno\rQyes\033gm\t\033%\033=j\033G\033F\033~!");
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
  game.apply({.kind = protocol::EventKind::forced_end, .data = "again"});
  CHECK(game.hash() == ended);
}

TEST_CASE("a forced end works even before a character is chosen") {
  Game game(sprint_setup("forced"));
  game.apply({.kind = protocol::EventKind::options, .data = "\xff not fields"});
  game.apply({.kind = protocol::EventKind::forced_end, .data = "time\033 is up"});
  const protocol::Fields result = game.ending().result;
  CHECK(result.text("outcome") == "ended");
  CHECK(result.text("cause") == "time? is up");
}

TEST_CASE("a death under each status gives one ending") {
  for (const rules::Status status : content::all<rules::Status>) {
    INFO(about(status).name);
    Scene scene({"#", "#@r#"});
    scene.wake_all();
    scene.monster().health = 5000;
    scene.player().stamina = 0;
    scene.player().health = 1;
    scene.player().status_turns[content::index(status)] = 20;
    scene.player().has_statuses = true;
    for (int turn = 0; turn < 500 && !scene.world.is_over(); ++turn) {
      scene.press(".\033");
    }
    REQUIRE(scene.world.fate().outcome == rules::Outcome::died);
    const auto hash = scene.session.hash();
    const protocol::Fields result = result_fields(scene.session);
    apply_event(scene.session, {.kind = protocol::EventKind::attach});
    scene.press("..Qyes\r");
    apply_event(scene.session, {.kind = protocol::EventKind::forced_end, .data = "late"});
    CHECK(scene.session.hash() == hash);
    CHECK(result_fields(scene.session) == result);
  }
}

TEST_CASE("the random pick follows the action key alone") {
  std::set<std::pair<content::Background, content::People>> picks;
  for (int seed = 0; seed < 20; ++seed) {
    protocol::Setup setup = sprint_setup("pick " + std::to_string(seed));
    Game one(setup);
    setup.seed.world = {};
    Game other(setup);
    press(one, "*");
    press(other, "*");
    CHECK(one.view().background() == other.view().background());
    picks.emplace(one.view().background(), one.view().people());
  }
  CHECK(picks.size() > 5);
}

TEST_CASE("in town one key leads to a trader and two lead down") {
  Game game(setup_for("descent", GENERATE("town", "another town")));
  press(game, "\r");
  Game shopper = game;
  press(shopper, "o");
  CHECK_THAT(screen_of(shopper), Catch::Contains("is here. Enter trades"));
  press(game, ">>\r");
  CHECK(game.view().depth() == 1);
}

TEST_CASE("each milestone is given once") {
  Game game = begun("milestones");
  const auto first = game.take_milestones();
  REQUIRE(first.size() == 1);
  CHECK_THAT(first[0].text("text"),
             Catch::StartsWith("reached the ") && Catch::EndsWith("at depth 1"));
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
  scene.world.hero().food = 2 * rules::most_turns;
  scene.wait(rules::warning_turn);
  CHECK(shows(scene.screen(), "this game will end in 5,000 turns"));
  scene.wait(6000);
  CHECK(scene.world.fate().outcome == rules::Outcome::ended);
  CHECK(scene.world.turns() == rules::most_turns);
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

}  // namespace
}  // namespace gloam::ui

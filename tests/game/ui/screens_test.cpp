#include <catch2/catch.hpp>

#include "game/ui/words/examine.hpp"
#include "game/ui/words/names.hpp"
#include "game/ui/words/text.hpp"
#include "tests/game/support/playing.hpp"
#include "tests/game/support/scene.hpp"

namespace gloam::ui {
namespace {

using Catch::Contains;
using namespace testing;

TEST_CASE("the first screen offers characters and Enter takes the recommended one") {
  Game game(sprint_setup("first"));
  CHECK_THAT(screen_of(game), Contains("(recommended)") && !Contains("Turn"));
  Game other = game;
  press(game, "\r");
  CHECK_THAT(screen_of(game), Contains("Turn 0") && Contains("ada") && Contains("Watchman"));
  press(other, "jj\r");
  CHECK(other.status().text("background") == "Poacher");
}

TEST_CASE("every panel draws at every size and asks for room below the standard one") {
  const std::string keys = GENERATE("", "Q", "\r", "\ri", "\rd", "\rxLLLLLLLLLLLLJJJJJJ", "\r?",
                                    "\r\020", "\rQ", "\rQyes\r");
  Game game(sprint_setup("sizes"));
  press(game, keys);
  const auto before = game.hash();
  Viewport viewport;
  for (const protocol::Size size : {protocol::Size{1, 1},
                                    {10, 10},
                                    {79, 24},
                                    {80, 23},
                                    {80, 24},
                                    {100, 30},
                                    {160, 50},
                                    {500, 200},
                                    {80, 200}}) {
    protocol::Screen screen(size);
    game.draw(screen, viewport);
    const bool is_small = size.columns < 80 || size.rows < 24;
    CHECK(shows(text_of(screen), "larger") == (is_small && size.columns > 1));
    if (screen.cursor) {
      CHECK((screen.cursor->column < size.columns && screen.cursor->row < size.rows));
    }
  }
  CHECK(game.hash() == before);
}

TEST_CASE("the map scrolls in jumps and keeps shooting range in view") {
  Game game(sprint_setup("scroll"));
  press(game, "\rx" + std::string(40, 'k'));
  protocol::Screen screen;
  Viewport viewport;
  game.draw(screen, viewport);
  int jumps = 0;
  for (int y = 1; y < core::grid_height; ++y) {
    const int top = viewport.top;
    press(game, "j");
    game.draw(screen, viewport);
    jumps += viewport.top != top ? 1 : 0;
    CHECK(viewport.top <= std::max(y - rules::shot_range, 0));
    CHECK(viewport.top + 19 > std::min(y + rules::shot_range, core::grid_height - 1));
  }
  CHECK(jumps <= 4);
}

TEST_CASE("help has the keys on its first page") {
  Scene scene({"#", "#@#"});
  scene.press("?");
  CHECK_THAT(scene.screen(), Contains("explore") && Contains("Ctrl-P") && Contains("give up"));
  CHECK_THAT(scene.screen(), Contains("weakest in reach") && Contains("Ctrl-T") &&
                                 Contains("Ctrl-C") && Contains("A good start"));
  Scene second({"#", "#@#"});
  second.press("? ");
  CHECK_THAT(second.screen(), Contains("towards the nearest") && Contains("Killing does not"));
  scene.press("   ");
  CHECK_THAT(scene.screen(), Contains("Turn 0"));
}

TEST_CASE("examining a monster shows the odds both ways") {
  Scene scene({"#", "#@.r#"});
  scene.wake_all();
  scene.press("x");
  const rules::Odds mine = odds_of(scene.world, rules::player_handle, 1);
  const rules::Odds its = odds_of(scene.world, 1, rules::player_handle);
  CHECK_THAT(
      scene.screen(),
      Contains(fill("You hit {}% for {}. It hits {}% for {}.",
                    {mine.percent, damage_range(mine.dice), its.percent, damage_range(its.dice)})));
}

TEST_CASE("what is said of any monster fits the standard screen") {
  const auto& kind =
      about(static_cast<content::Monster>(GENERATE(range(0, content::count_of<content::Monster>))));
  Scene scene({"#", std::string("#@.") + kind.symbol});
  std::size_t lines = 0;
  for (const Message& paragraph : describe_cell(scene.session.view(), {3, 1})) {
    lines += wrapped(paragraph.text, 80).size();
  }
  CAPTURE(kind.name);
  CHECK(lines <= 4);
}

TEST_CASE("the screen shows nothing that has not been seen") {
  const std::string bare = Scene({"#", "#@+....#"}, "one").screen();
  CHECK(Scene({"#", "#@+O$>^#"}, "one").screen() == bare);
}

TEST_CASE("repeated messages fold and stay in the history") {
  Scene scene({"#", "#@$$$#"});
  scene.press("lll");
  CHECK_THAT(scene.screen(), Contains("You pocket 1 gold. (x3)"));
  scene.press("vvvvvv");
  CHECK_THAT(scene.screen(), !Contains("You pocket"));
  scene.press("\020");
  CHECK_THAT(scene.screen(), Contains("3  You pocket 1 gold. (x3)"));
}

TEST_CASE("the dump says how to verify the game") {
  protocol::Setup setup = sprint_setup("dump");
  setup.id = GENERATE(0, 42);
  Game game(setup);
  press(game, "\rQyes\r");
  const std::string dump = game.ending().dump;
  CHECK(dump.ends_with("  gloam verify game.gloam\n"));
  CHECK(shows(dump, "  ssh play@HOST replay 42 > game.gloam\n") == (setup.id == 42));
}

}  // namespace
}  // namespace gloam::ui

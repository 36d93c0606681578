#include "game/ui/drawing/screens.hpp"

#include <catch2/catch.hpp>

#include <set>

#include "game/content/story/person.hpp"
#include "game/rules/actions/stairs.hpp"
#include "game/ui/drawing/feature_looks.hpp"
#include "game/ui/drawing/layout.hpp"
#include "game/ui/words/text.hpp"
#include "tests/game/support/playing.hpp"
#include "tests/game/support/scene.hpp"

namespace gloam::ui {
namespace {

using Catch::Contains;
using namespace testing;

struct Drawn {
  explicit Drawn(const Session& session, protocol::Size size = protocol::standard_size,
                 const Extras& extras = {})
      : screen(size) {
    draw_session(session, screen, viewport, extras);
  }

  /// This works only at the standard size.
  const protocol::Cell& at(core::Point cell) const {
    return screen.at(cell.x - viewport.left, cell.y - viewport.top);
  }

  protocol::Screen screen;
  Viewport viewport;
};

TEST_CASE("the first screen offers characters and Enter takes the recommended one") {
  Game game(sprint_setup("first"));
  CHECK_THAT(screen_of(game), Contains("Who goes down") && Contains("(recommended)") &&
                                  Contains("five floors down") && !Contains("Turn"));
  press(game, "\r");
  CHECK_THAT(screen_of(game), Contains("Turn 0") && Contains("ada") && Contains("Watchman") &&
                                  Contains("Depth 1/5") && Contains("Mana") && Contains("Water") &&
                                  Contains("Food"));
}

TEST_CASE("every panel draws at every size and asks for room below the standard one") {
  const std::string keys = GENERATE("", "Q", "\r", "\ri", "\rd", "\rxLLLLLLLLLLLLJJJJJJ", "\r?",
                                    "\r\020", "\rQ", "\rQyes\r");
  Game game(sprint_setup("sizes"));
  press(game, keys);
  const auto before = game.hash();
  Viewport viewport;
  for (const protocol::Size size : std::to_array<protocol::Size>({{1, 1},
                                                                  {10, 10},
                                                                  {79, 24},
                                                                  {80, 23},
                                                                  {80, 24},
                                                                  {100, 30},
                                                                  {160, 50},
                                                                  {200, 24},
                                                                  {500, 200},
                                                                  {80, 200}})) {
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
  Scene scene({"#", "#@#"});
  protocol::Screen screen;
  const Pane map = lay_out({screen, 0, 0, 80, 24}).map;
  Viewport viewport;
  int jumps = 0;
  for (int step = 0; step < 2 * core::grid_width; ++step) {
    const int x = std::min(step, 2 * core::grid_width - 1 - step);
    const core::Point focus{x, x / 2};
    const Viewport before = viewport;
    const MapFrame frame = frame_map(map, scene.view(), focus, viewport);
    jumps += viewport.top != before.top || viewport.left != before.left ? 1 : 0;
    CHECK(frame.corner.x <= std::max(focus.x - content::monster_range, 0));
    CHECK(frame.corner.y <= std::max(focus.y - content::monster_range, 0));
    CHECK(frame.far_corner().x >= std::min(focus.x + content::monster_range, core::grid_width - 1));
    CHECK(frame.far_corner().y >=
          std::min(focus.y + content::monster_range, core::grid_height - 1));
  }
  CHECK(jumps <= 8);
}

TEST_CASE("an overlay keeps shooting range in view") {
  Scene scene({"#", "#@#"});
  protocol::Screen screen;
  const Pane whole{screen, 0, 0, 80, 24};
  const Pane usual = lay_out(whole).map;
  const Pane lower = lay_out(whole, least_messages + 4).map;
  Viewport viewport;
  for (int y = 0; y < core::grid_height; ++y) {
    const MapFrame frame = frame_map(usual, scene.view(), {0, y}, viewport).within(lower, {0, y});
    CHECK(frame.corner.y <= std::max(y - content::monster_range, 0));
    CHECK(frame.far_corner().y >= std::min(y + content::monster_range, core::grid_height - 1));
    CHECK(frame.far_corner().y < core::grid_height);
  }
}

TEST_CASE("the screen shows nothing that has not been seen") {
  const protocol::Size size = GENERATE(protocol::Size{80, 24}, protocol::Size{160, 50});
  const Scene bare({"#", "#@+....#"});
  const Scene stocked({"#", "#@+O$>^#"});
  CHECK(Drawn(bare.session, size).screen == Drawn(stocked.session, size).screen);
}

TEST_CASE("steps of light show without colour in every place") {
  Scene scene({"#", "#@............#"});
  scene.world.floor().known = core::CellSet::box({0, 0}, {14, 2});
  scene.world.floor().remembered = scene.world.floor().map;
  for (const content::Place place : content::all<content::Place>) {
    scene.world.floor().id.place = place;
    const Drawn drawn(scene.session);
    std::set<char> characters;
    std::set<char16_t> glyphs;
    for (const int x : {2, 5, 12}) {
      characters.insert(drawn.at({x, 1}).ascii);
      glyphs.insert(drawn.at({x, 1}).glyph);
    }
    CHECK(characters.size() == 3);
    CHECK(glyphs.size() == 3);
    for (const content::Terrain terrain : content::all<content::Terrain>) {
      const bool is_plain = terrain == content::Terrain::floor || terrain == content::Terrain::ash;
      CHECK(characters.contains(screen_symbol(terrain)) == is_plain);
    }
  }
}

TEST_CASE("no two places share their walls or their colours") {
  std::set<std::u16string_view> walls;
  std::set<protocol::Colour> shadows;
  std::set<protocol::Colour> lights;
  for (const content::Place place : content::all<content::Place>) {
    const PlaceLook& look = look_of(place);
    CAPTURE(about(place).name);
    CHECK(walls.insert(look.masonry.empty() ? look.rock : look.masonry).second);
    CHECK(shadows.insert(look.shadow).second);
    CHECK(lights.insert(look.light).second);
  }
}

TEST_CASE("a zone is drawn in the colours of its own place") {
  Scene scene({"#", "#.@.#"});
  scene.world.floor().zone = {.cells = core::CellSet::of({3, 1}), .of = content::Place::furnace};
  const Drawn drawn(scene.session);
  CHECK(drawn.at({1, 1}).style.foreground == look_of(content::Place::cellars).light);
  CHECK(drawn.at({3, 1}).style.foreground == look_of(content::Place::furnace).light);
}

TEST_CASE("the sidebar lists the monsters in view however many there are") {
  Scene few({"#", "#@.r#"});
  CHECK_THAT(few.screen(), Contains("r cave rat") && Contains("asleep"));
  Scene many({"#", "#rrrrr#", "#rr@rr#", "#rrrrr#"});
  CHECK_THAT(many.screen(), Contains("asleep") && Contains(" more"));
}

TEST_CASE("the sidebar names the people in sight and no others") {
  Scene scene({"#", "#@.P+P#"}, {{'P', content::Terrain::resident}});
  scene.world.floor().residents = {{{3, 1}, content::Person::smith},
                                   {{5, 1}, content::Person::nurse}};
  CHECK(shows(scene.screen(), about(content::Person::smith).name));
  CHECK(!shows(scene.screen(), about(content::Person::nurse).name));
}

TEST_CASE("a cell that a blow will land on is marked") {
  Scene scene({"#", "#.@O#"});
  scene.wake_all();
  for (int turn = 0; turn < 10 && scene.view().marked().empty(); ++turn) {
    scene.wait();
  }
  CHECK(Drawn(scene.session).at({2, 1}).style.reverse);
  CHECK_THAT(scene.screen(), Contains("MOVE!") && Contains("poised"));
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

TEST_CASE("the map gives way so that a long speech is shown whole") {
  Scene scene({"#", "#@#"});
  const content::PersonKind& warden = about(content::Person::warden);
  for (int line = 0; line < 3; ++line) {
    scene.world.report({.amount = rules::word(line),
                        .kind = rules::EventKind::talked,
                        .detail = rules::byte(warden.id),
                        .chance = 100});
  }
  CHECK(shows(scene.screen(), warden.lines[0].substr(0, 20)));
  CHECK(shows(scene.screen(), warden.lines[2].substr(0, 20)));
  CHECK(Drawn(scene.session).at({1, 1}).ascii == '@');
}

TEST_CASE("a shot is animated in flight and then where it lands") {
  Scene scene({"#", "#@...r#"});
  CHECK(animation_frames(scene.session) == 0);
  scene.press(".");
  scene.world.character().flashes = {
      {.from = {1, 1}, .to = {5, 1}, .cells = core::CellSet::of({5, 1})}};
  REQUIRE(animation_frames(scene.session) == 5);
  const Drawn settled(scene.session);
  for (int frame = 0; frame < 5; ++frame) {
    const Drawn drawn(scene.session, protocol::standard_size, {.frame = frame});
    for (int x = 1; x <= 5; ++x) {
      CHECK((drawn.at({x, 1}) != settled.at({x, 1})) == (x == std::min(frame + 2, 5)));
    }
  }
  scene.world.character().flashes[0].to = {30, 1};
  CHECK(animation_frames(scene.session) == most_animation_frames);
  scene.session.options.set(Setting::animations, 1);
  CHECK(animation_frames(scene.session) == 0);
}

TEST_CASE("a turn spent still changes nothing but its number") {
  Scene scene({"#", "#@,~\"wL/x#", "#.,~\"wL/x#"});
  scene.press(".");
  const Drawn before(scene.session);
  scene.press(".");
  const Drawn after(scene.session);
  int changed = 0;
  for (std::size_t index = 0; index < before.screen.cells().size(); ++index) {
    changed += before.screen.cells()[index] != after.screen.cells()[index] ? 1 : 0;
  }
  CHECK(changed == 1);
}

TEST_CASE("help has the keys on its first page") {
  Scene scene({"#", "#@#"});
  scene.press("?");
  CHECK_THAT(scene.screen(), Contains("Explore") && Contains("Ctrl-P") && Contains("Give up") &&
                                 Contains("Ctrl-T") && Contains("Ctrl-C"));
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

TEST_CASE("the ending says how and offers the account") {
  Scene scene({"#", "#@O#"});
  scene.wake_all();
  scene.wait(300);
  CHECK_THAT(scene.screen(),
             Contains("You have died") && Contains("by an ogre") && Contains("Press Enter"));
}

}  // namespace

}  // namespace gloam::ui

#include <catch2/catch.hpp>

#include "game/ui/automation/journeys.hpp"
#include "game/ui/input/directions.hpp"
#include "game/ui/input/events.hpp"
#include "tests/game/support/scene.hpp"

namespace gloam::ui {
namespace {

using Catch::Contains;
using core::Point;
using protocol::Key;
using testing::Scene;

TEST_CASE("exploring gives the same world as the same steps by hand") {
  // The rat behind the wall wanders, so that rolls are drawn on the way.
  const std::initializer_list<std::string_view> rows{"#############",  //
                                                     "#@..$..+....#",  //
                                                     "###########.#",  //
                                                     "#.r..#####.$#",  //
                                                     "#############"};
  Scene automatic(rows);
  Scene by_hand(rows);
  for (Scene* scene : {&automatic, &by_hand}) {
    scene->wake_all();
  }
  automatic.press("o");
  by_hand.press("llllllllllnj");
  CHECK(automatic.world.hero.gold == 2);
  CHECK(automatic.world_hash() == by_hand.world_hash());
  CHECK_THAT(automatic.screen(), Contains("This floor is explored"));
}

TEST_CASE("exploring stops at a monster and says why") {
  Scene scene({"#", "#@............S...#"});
  scene.press("o");
  CHECK(scene.player().at.x == 9);
  CHECK_THAT(scene.screen(), Contains("A trapdoor spider is in view"));

  Scene hunted({"#", "#@...r....#"});
  hunted.wake_all();
  hunted.press("o5");
  CHECK(hunted.world.turns == 0);
  CHECK_THAT(hunted.screen(), Contains("A cave rat is after you"));
}

TEST_CASE("exploring goes on past a monster that is out of reach") {
  Scene scene({"#", "#.r^@..........$#"});
  scene.wake_all();
  scene.press("\t");
  CHECK_THAT(scene.screen(), Contains("no clear way"));
  scene.press("o");
  CHECK(scene.world.hero.gold == 1);
}

TEST_CASE("the stairs key travels to known stairs and then takes them") {
  Scene scene({"#", "#@.......>#"});
  scene.press(">");
  CHECK_THAT(scene.screen(), Contains("not found those stairs"));
  scene.press("llll>");
  CHECK(scene.player().at == Point{9, 1});
  CHECK(scene.world.depth == 1);
  scene.press(">");
  CHECK(scene.world.depth == 2);
}

TEST_CASE("a run stops at a side passage and at a wall") {
  Scene scene({"############",  //
               "#@.........#",  //
               "######.#####"});
  scene.press("L");
  CHECK(scene.player().at.x == 6);
  scene.press("/l");
  CHECK(scene.player().at.x == 10);
}

TEST_CASE("every family of movement keys goes the same way") {
  const Key key = GENERATE(protocol::key_of('n'), protocol::key_of('3'), Key::page_down);
  Scene scene({"#", "#@..", "#...", "#..."});
  apply_event(scene.session, protocol::key_event(key));
  CHECK(scene.player().at == Point{2, 2});
  CHECK(heading_of(shifted(Key::home))->direction == Point{-1, -1});
  CHECK(heading_of(shifted(Key::home))->far);
}

TEST_CASE("Tab walks up to the enemy and then strikes the weakest in reach") {
  Scene scene({"#", "#@..O#"});
  scene.press("\t\t");
  CHECK(scene.player().at.x == 3);

  Scene flanked({"#", "#q@q#"});
  flanked.monster(2).stamina = 0;
  flanked.press("\t");
  CHECK(flanked.monster(1).vitality() == 100);
  CHECK(flanked.monster(2).health < flanked.monster(1).health);
}

TEST_CASE("rest ends when stamina is back or after a bounded number of turns") {
  Scene scene({"#", "#@#"});
  scene.player().stamina = 0;
  scene.press("5");
  CHECK(scene.player().stamina == scene.player()[rules::Attribute::stamina]);
  const int turns = scene.world.turns;
  scene.press("5");
  CHECK(scene.world.turns == turns);
  scene.player().attributes.add(rules::Attribute::shield, 10'000);
  scene.press("5");
  CHECK(scene.world.turns == turns + most_turns_per_key);
}

TEST_CASE("a held key stops when an enemy appears until another is pressed") {
  Scene scene({"#", "#@........S#"});
  SECTION("by default") {
    scene.press("llllllll");
    CHECK(scene.player().at.x == 5);
    CHECK_THAT(scene.screen(), Contains("an enemy has appeared"));
    scene.press("\033l");
    CHECK(scene.player().at.x == 6);
  }
  SECTION("unless an option turns the guard off") {
    const protocol::Fields options{{"held_key_guard", "off"}, {"unheard_of", "1"}};
    apply_event(scene.session, {.kind = protocol::EventKind::options, .data = options.encode()});
    scene.press("llllll");
    CHECK(scene.player().at.x == 7);
  }
}

TEST_CASE("a held key cannot kill") {
  const char key = GENERATE('l', '\t', '.');
  Scene scene({"#", "#@q#"});
  scene.wake_all();
  scene.monster().health = 5000;
  scene.press(std::string(200, key));
  CHECK(scene.player().is_alive());
  CHECK_THAT(scene.screen(), Contains("you are badly hurt"));
}

}  // namespace
}  // namespace gloam::ui

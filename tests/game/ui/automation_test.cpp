#include <catch2/catch.hpp>

#include "game/ui/automation/journeys.hpp"
#include "game/ui/input/events.hpp"
#include "tests/game/support/scene.hpp"

namespace gloam::ui {
namespace {

using Catch::Contains;
using content::Item;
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
  CHECK(automatic.world.floor().loot.empty());
  CHECK(automatic.world_hash() == by_hand.world_hash());
  CHECK_THAT(automatic.screen(), Contains("This floor is explored"));
}

TEST_CASE("exploring stops at a monster and says why") {
  Scene scene({"#", "#@............O...#"});
  scene.monster().attributes.add(rules::Attribute::light, 2);
  scene.press("o");
  CHECK(scene.player().at.x < 13);
  CHECK_THAT(scene.screen(), Contains("An ogre is in view"));

  Scene hunted({"#", "#@...r....#"});
  hunted.wake_all();
  hunted.press("o5");
  CHECK(hunted.world.turns() == 0);
  CHECK_THAT(hunted.screen(), Contains("A cave rat is after you"));
}

TEST_CASE("exploring goes on past a monster that is out of reach") {
  Scene scene({"#", "#.rV@..........$#"});
  scene.wake_all();
  scene.press("\t");
  CHECK_THAT(scene.screen(), Contains("no clear way"));
  scene.press("o");
  CHECK(scene.world.floor().loot.empty());
}

TEST_CASE("travel does not pace to and fro when a sleeper blocks the short way") {
  Scene scene({"#########",  //
               "#@..O..>#",  //
               "#.#####.#",  //
               "#.......#"});
  scene.world.floor().known = core::CellSet::box({0, 0}, {8, 4});
  scene.world.floor().remembered = scene.world.floor().map;
  scene.grant(rules::Attribute::unseen, 1);
  scene.press(">>>>");
  CHECK(scene.player().at == Point{3, 1});
  CHECK(scene.world.turns() == 2);
}

TEST_CASE("an ally stops nothing") {
  Scene scene({"#", "#@.........a.......$#"}, {{'a', content::Monster::shieldbearer}});
  scene.monster().side = rules::Side::player;
  scene.wake_all();
  scene.press("o");
  CHECK(scene.world.floor().loot.empty());
}

TEST_CASE("exploring stops at gear and leaves it unless told otherwise") {
  Scene scene({"#", "#@..)..$#"});
  const auto choose = [&](const char* value) {
    scene.session.set_options(Options::from({{"pick_up_weapons", value}}));
  };
  SECTION("by default") {
    scene.press("o");
    CHECK(scene.player().at.x == 4);
    CHECK_THAT(scene.screen(), Contains("An axe. g takes it"));
    scene.press("o");
    CHECK(scene.world.floor().loot.size() == 1);
    CHECK(scene.player().at.x == 7);
  }
  SECTION("always") {
    choose("always");
    scene.press("oo");
    CHECK(scene.world.floor().loot.empty());
  }
  SECTION("ignore") {
    choose("ignore");
    scene.press("o");
    CHECK(scene.player().at.x == 7);
  }
}

TEST_CASE("travel goes round a hazard or stops at its edge and says why") {
  Scene open({"#", "#@.w.>#", "#.....#"});
  open.press(">");
  CHECK(open.player().at == Point{5, 1});
  CHECK_FALSE(open.player().has(rules::Status::wet));

  Scene narrow({"#", "#@.w.>#"});
  narrow.press(">");
  CHECK(narrow.player().at == Point{2, 1});
  CHECK_THAT(narrow.screen(), Contains("through the deep water"));
}

TEST_CASE("travel says so when a gap is too narrow to pass") {
  Scene scene({"#", "#@.8.>#"});
  scene.press(">");
  CHECK(scene.world.turns() == 0);
  CHECK_THAT(scene.screen(), Contains("no clear way"));
}

TEST_CASE("travel keeps out of an exclusion until it is lifted") {
  Scene scene({"#", "#@...>#"});
  scene.press("Xllee\033>");
  CHECK(scene.player().at.x == 2);
  CHECK_THAT(scene.screen(), Contains("that you excluded"));
  SECTION("on the map") { scene.press("Xle\033"); }
  SECTION("by the option") {
    scene.session.set_options(Options::from({{"travel_exclusions", "off"}}));
  }
  scene.press(">");
  CHECK(scene.player().at.x == 5);
}

TEST_CASE("the stairs key travels to known stairs and then offers the choice of branch") {
  Scene scene({"#", "#@.......>#"});
  scene.press(">");
  CHECK_THAT(scene.screen(), Contains("not found those stairs"));
  scene.press("lllll>");
  CHECK(scene.player().at == Point{9, 1});
  scene.press(">>>");
  CHECK(scene.view().depth() == 1);
  CHECK_THAT(scene.screen(), Contains("Mines") && Contains("Sunken Wood"));
  scene.press("\r");
  CHECK(scene.view().depth() == 2);
}

TEST_CASE("a seen item is found from another floor and walked to") {
  Scene scene({"#", "#@.).>#"});
  scene.press(">>>\r");
  REQUIRE(scene.view().depth() == 2);
  scene.world.floor().actors = {scene.player()};
  scene.world.senses().in_view.clear();
  scene.press("\006axe");
  CHECK_THAT(scene.screen(), Contains("axe") && Contains("depth 1"));
  scene.press("\r");
  CHECK(scene.view().depth() == 1);
  CHECK(scene.player().at.x == 3);
  scene.press("Ga");
  CHECK(scene.view().depth() == 2);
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
  const Key key = GENERATE(protocol::key_of('n'), protocol::key_of('3'), Key::page_down,
                           shifted(Key::page_down));
  Scene scene({"#", "#@..", "#...", "#..."});
  apply_event(scene.session, protocol::key_event(key));
  CHECK(scene.player().at == (is_shifted(key) ? Point{3, 3} : Point{2, 2}));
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

TEST_CASE("Tab goes for the enemy that is nearest on foot") {
  Scene scene({"#", "#O...@VO#", "######V.#", "#########"});
  scene.press("\t");
  CHECK(scene.player().at.x == 4);
}

TEST_CASE("Tab shoots only while aim is automatic") {
  const bool automatic = GENERATE(true, false);
  Scene scene({"#", "#@..O#"});
  scene.play({.verb = rules::Verb::use, .slot = scene.give(Item::sling)});
  scene.session.set_options(Options::from({{"automatic_aim", automatic ? "on" : "off"}}));
  scene.press("\t");
  CHECK(scene.world.hero().deeds.shots_fired == (automatic ? 1 : 0));
}

TEST_CASE("rest ends when stamina is back and ills have passed") {
  Scene scene({"#", "#@#"});
  scene.player().stamina = 0;
  scene.player().status_turns[content::index(rules::Status::slowed)] = 90;
  scene.player().has_statuses = true;
  scene.press("5");
  CHECK(scene.player().stamina == scene.player()[rules::Attribute::stamina]);
  CHECK_FALSE(scene.player().has(rules::Status::slowed));
  const int turns = scene.world.turns();
  scene.press("5");
  CHECK(scene.world.turns() == turns);
}

TEST_CASE("one key takes a bounded number of turns") {
  Scene scene({"#", "#@#"});
  play_automatically(scene.session,
                     [](const rules::View&) { return NextCommand(rules::Command{}); });
  CHECK(scene.world.turns() == most_turns_per_key);
}

TEST_CASE("exploring sets the lantern as the option says") {
  Scene scene({"#", "#@.$#"});
  scene.session.set_options(Options::from({{"exploring_lantern", "veiled"}}));
  scene.press("o");
  CHECK(scene.view().is_veiled());
  CHECK(scene.world.floor().loot.empty());
}

TEST_CASE("a held key stops when an enemy appears until another is pressed") {
  Scene scene({"#", "#@...........r#"});
  SECTION("by default") {
    scene.press("llllllllll");
    const int stopped_at = scene.player().at.x;
    CHECK(stopped_at < 11);
    CHECK_THAT(scene.screen(), Contains("an enemy has appeared"));
    scene.press("\033l");
    CHECK(scene.player().at.x == stopped_at + 1);
  }
  SECTION("unless an option turns the guard off") {
    const protocol::Fields options{{"held_key_guard", "off"}, {"unheard_of", "1"}};
    apply_event(scene.session, {.kind = protocol::EventKind::options, .data = options.encode()});
    scene.press("llllllllll");
    CHECK(scene.world.turns() == 10);
  }
}

TEST_CASE("a held key cannot kill") {
  const char key = GENERATE('l', '\t', '.', 'A');
  Scene scene({"#", "#@r#"});
  scene.wake_all();
  scene.monster().health = 5000;
  scene.press(std::string(400, key));
  CHECK(scene.player().is_alive());
  CHECK_THAT(scene.screen(), Contains("you are badly hurt"));
}

}  // namespace

}  // namespace gloam::ui

#include "game/rules/actions/gear.hpp"
#include "game/rules/senses/awareness.hpp"
#include "game/rules/senses/scent.hpp"
#include "game/rules/senses/sound.hpp"
#include "tests/game/rules/scenario.hpp"

namespace gloam::rules {
namespace {

TEST_CASE("the lantern fades in steps that show without colour") {
  Corridor scene("#@........#");
  const LightMap light = scene.view().light();
  CHECK(light.at({3, 1}) == Brightness::bright);
  CHECK(light.at({4, 1}) == Brightness::dim);
  CHECK(light.at({6, 1}) == Brightness::dim);
  CHECK_FALSE(scene.view().terrain({7, 1}));
  CHECK_THAT(scene.screen(), Catch::Contains("#@;;::: "));
  scene.press("v");
  CHECK(scene.view().light().dim.empty());
  CHECK_THAT(scene.screen(), Catch::Contains("#@..... ") && Catch::Contains("veiled"));
}

TEST_CASE("alertness shows ground in the dark and creatures at half as far") {
  Corridor scene("#@...r.......#");
  scene.play({Verb::veil});
  CHECK(scene.view().visible().contains({5, 1}));
  CHECK_FALSE(scene.view().visible().contains({6, 1}));
  CHECK_FALSE(scene.view().monster_at({5, 1}));
  scene.grant(Attribute::alertness, 50);
  CHECK(scene.view().visible().contains({10, 1}));
  CHECK_FALSE(scene.view().visible().contains({11, 1}));
  CHECK(scene.view().monster_at({5, 1}));
}

TEST_CASE("in the thick dark only light shows anything") {
  Corridor scene("#@.....#");
  scene.world.floor().id.place = content::Place::unlit;
  scene.wait();
  CHECK(scene.view().visible().contains({6, 1}));
  scene.play({Verb::veil});
  CHECK(scene.view().visible().contains({2, 1}));
  CHECK_FALSE(scene.view().visible().contains({3, 1}));
}

TEST_CASE("a trap shows only in light") {
  Corridor scene("#@+t#", {{'t', Terrain::snare_trap}});
  scene.play({Verb::veil});
  scene.step(east);
  CHECK(scene.view().terrain({3, 1}) == Terrain::floor);
  scene.play({Verb::veil});
  scene.play({Verb::veil});
  CHECK(scene.view().terrain({3, 1}) == Terrain::snare_trap);
}

TEST_CASE("a monster that walks into sight is seen before it does anything") {
  Corridor scene("#@.........r#");
  scene.monster().at = {4, 1};  // It moves as in its own turn, after the player has looked.
  while (scene.count(EventKind::noticed) == 0) {
    roll_for_notice(scene.world);
  }
  CHECK(scene.world.journal().recent(1).kind == EventKind::met);
  scene.wait();
  CHECK(scene.count(EventKind::met) == 1);
}

TEST_CASE("what stands in light is seen from afar") {
  CHECK(Corridor("#@.........r.#").view().monsters_in_view() == 0);
  CHECK(Corridor("#@.........rY#").view().monsters_in_view() == 1);
  CHECK(Corridor("#@.........i.#").view().monsters_in_view() == 1);
}

TEST_CASE("a veiled lantern slips past sleepers unless other light falls on the player") {
  const auto wakes = [](std::string_view row, bool veiled) {
    Corridor scene(row);
    scene.world.hero().veiled = veiled;
    scene.wait(30);
    return scene.monster().awareness != Awareness::asleep;
  };
  CHECK(wakes("#@...r#", false));
  CHECK_FALSE(wakes("#@...r#", true));
  CHECK(wakes("#Y@...r#", true));
  CHECK(wakes("#@...h#", true));
}

TEST_CASE("a sleeper has no place in the schedule") {
  Corridor scene("#@+r#");
  scene.wait(10);
  CHECK_FALSE(scene.world.scheduler().contains(1));
  CHECK(scene.world.mind_rolls.position() == 0);
}

TEST_CASE("a door blocks sight and is remembered as last seen") {
  Corridor scene("#@+.r#");
  CHECK(scene.view().monsters_in_view() == 0);
  scene.step(east);
  CHECK(scene.view().monsters_in_view() == 1);
  scene.play({Verb::shut, {2, 1}});
  CHECK(scene.view().monsters_in_view() == 0);

  Corridor far("#@....+#");
  far.play({Verb::veil});
  far.world.change_terrain({6, 1}, Terrain::open_door);
  far.wait();
  CHECK(far.view().terrain({6, 1}) == Terrain::shut_door);
}

TEST_CASE("a shade can be hurt only in light") {
  const auto passes_through = [](std::string_view row, bool veiled) {
    Ambush scene(row);
    scene.play({veiled ? Verb::veil : Verb::wait});
    scene.step(east);
    return scene.count(EventKind::passed_through) == 1;
  };
  CHECK(passes_through("#@W#", true));
  CHECK_FALSE(passes_through("#@W#", false));
  CHECK_FALSE(passes_through("#Y@W#", true));
}

TEST_CASE("light hurts what is shy of it") {
  for (const bool is_veiled : {false, true}) {
    Corridor scene("#@...O#");
    scene.world.hero().veiled = is_veiled;
    scene.monster().attributes.add(Attribute::light_shy, 1);
    scene.wait();
    CHECK((harm_to(scene.monster()) == 0) == is_veiled);
  }
}

TEST_CASE("a brazier is lit from the lantern and relights it") {
  Corridor scene("#_@#");
  scene.step(west);
  CHECK(terrain_at(scene, 1) == Terrain::brazier);
  give_status(scene.world, 0, Status::doused, 50);
  CHECK(scene.view().lantern_radius() == 0);
  scene.step(west);
  CHECK(scene.view().lantern_radius() == 5);
  scene.play({Verb::shut, {1, 1}});
  CHECK(terrain_at(scene, 1) == Terrain::cold_brazier);
}

TEST_CASE("a dropped lantern burns on and lures a moth") {
  Ambush scene("#.......@.........m#");
  const auto slot =
      worn_in(scene.world.hero(), content::Slot::lantern) - scene.world.hero().pack.data();
  scene.play({.verb = Verb::drop, .slot = static_cast<int>(slot)});
  for (int step = 0; step < 7; ++step) {
    scene.step(west);
  }
  scene.wait(6);
  CHECK_FALSE(scene.view().stands_in_light());
  CHECK(steps_between(scene.monster().at, {8, 1}) <= 2);
  CHECK(scene.view().monsters_in_view() == 1);
  CHECK(scene.attacks_suffered() == 0);
}

TEST_CASE("a sip from the flask puts out a torch") {
  Corridor scene("#@...g#");
  scene.play({Verb::douse, {5, 1}});
  CHECK(scene.monster()[Attribute::light] <= 0);
  CHECK(scene.view().water() == full_flask - 1);
}

TEST_CASE("sound goes round corners and half as far through a door") {
  const Scene scene({"##########",  //
                     "#@.+.....#",  //
                     "#.########",  //
                     "#........#"});
  const CellSet heard = earshot(scene.world.floor().map, {1, 1}, 6);
  CHECK(heard ==
        (CellSet::box({1, 1}, {4, 1}) | CellSet::box({1, 3}, {6, 3}) | CellSet::of({1, 2})));
}

TEST_CASE("a wanderer comes to look into a noise and then loses interest") {
  Corridor scene("#@#......r#");
  make_noise(scene.world, {5, 1}, 8);
  scene.wait(5);
  CHECK(scene.monster().at.x == 5);
  scene.wait(2);
  CHECK(scene.monster().awareness == Awareness::wandering);
}

TEST_CASE("bones are loud and plain floor is not") {
  for (const std::string_view row : {"#@-.r#", "#@..r#"}) {
    Corridor scene(row);
    scene.step(east);
    CHECK(scene.count(EventKind::heard) == (row[2] == '-' ? 1 : 0));
  }
}

TEST_CASE("a trail of scent leads to the player and ends at water") {
  Corridor scene("#@...~~~..#");
  for (int step = 0; step < 8; ++step) {
    scene.step(east);
  }
  CHECK(follow_scent(scene.world, {2, 1}) == Point{3, 1});
  CHECK_FALSE(follow_scent(scene.world, {4, 1}));
  scene.wait(60);
  CHECK_FALSE(follow_scent(scene.world, {2, 1}));
}

}  // namespace

}  // namespace gloam::rules

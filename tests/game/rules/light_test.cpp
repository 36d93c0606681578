#include <catch2/catch.hpp>

#include "game/rules/senses/awareness.hpp"
#include "tests/game/support/scene.hpp"

namespace gloam::rules {
namespace {

using testing::Scene;

TEST_CASE("the lantern fades in steps that show without colour") {
  Scene scene({"#", "#@........#"});
  const View view = scene.session.view();
  CHECK(view.brightness({3, 1}) == Brightness::bright);
  CHECK(view.brightness({5, 1}) == Brightness::plain);
  CHECK(view.brightness({6, 1}) == Brightness::dim);
  CHECK_FALSE(view.terrain({7, 1}));
  CHECK_THAT(scene.screen(), Catch::Contains("#@...., "));
  scene.press("v");
  CHECK_THAT(scene.screen(), Catch::Contains("#@::``` ") && Catch::Contains("veiled"));
}

TEST_CASE("a monster that walks into sight is seen before it does anything") {
  Scene scene({"#", "#@.........r#"});
  scene.monster().at = {4, 1};  // as in its own turn, after the player has looked
  while (scene.count(EventKind::noticed) == 0) {
    risk_notice(scene.world);
  }
  CHECK(scene.world.journal.recent(1).kind == EventKind::met);
  scene.wait();
  CHECK(scene.count(EventKind::met) == 1);
}

TEST_CASE("what stands in light is seen from afar") {
  CHECK(Scene({"#", "#@.........r.#"}).session.view().monsters_in_view() == 0);
  CHECK(Scene({"#", "#@.........r^#"}).session.view().monsters_in_view() == 1);
  CHECK(Scene({"#", "#@.........i.#"}).session.view().monsters_in_view() == 1);
}

TEST_CASE("a veiled lantern slips past sleepers unless other light falls on the player") {
  const auto wakes = [](std::string_view row, bool veiled) {
    Scene scene({"#", row});
    scene.world.hero.veiled = veiled;
    scene.wait(30);
    return scene.monster().awareness != Awareness::asleep;
  };
  CHECK(wakes("#@...r#", false));
  CHECK_FALSE(wakes("#@...r#", true));
  CHECK(wakes("#^@...r#", true));
  CHECK(wakes("#@...h#", true));
}

TEST_CASE("a sleeper has no place in the schedule") {
  Scene scene({"#", "#@+r#"});
  scene.wait(10);
  CHECK_FALSE(scene.world.scheduler.contains(1));
  CHECK(scene.world.mind_rolls.position() == 0);
}

TEST_CASE("a door blocks sight and is remembered as last seen") {
  Scene scene({"#", "#@+.r#"});
  const View view = scene.session.view();
  CHECK(view.monsters_in_view() == 0);
  scene.press("l");
  CHECK(view.monsters_in_view() == 1);
  scene.press("c");
  CHECK(view.monsters_in_view() == 0);

  Scene far({"#", "#@....+#"});
  far.press("v");
  far.world.floor.map.set({6, 1}, Terrain::open_door);
  relight(far.world);
  CHECK(far.session.view().terrain({6, 1}) == Terrain::shut_door);
}

}  // namespace
}  // namespace gloam::rules

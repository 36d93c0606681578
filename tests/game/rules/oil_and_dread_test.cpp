#include "game/rules/character/lantern.hpp"
#include "game/rules/senses/light.hpp"
#include "tests/game/rules/scenario.hpp"

namespace gloam::rules {
namespace {

void pace(Scene& scene, int turns) {
  for (int turn = 0; turn < turns; ++turn) {
    scene.step(turn % 2 == 0 ? east : west);
  }
}

TEST_CASE("an open lantern burns a drop a turn, but not while its bearer rests or veils it") {
  Corridor scene("#@.#");
  scene.world.hero().oil = 100;
  pace(scene, 20);
  CHECK(scene.view().oil() == Approx(80).margin(1));
  const int oil = scene.view().oil();
  scene.wait(20);
  scene.play({Verb::veil});
  pace(scene, 20);
  CHECK(scene.view().oil() == oil);
}

TEST_CASE("a dry lantern goes out, and a flask lets it be opened again") {
  Corridor scene("#@.6#", {{'6', Item::oil}});
  scene.world.hero().oil = 3;
  pace(scene, 6);
  CHECK(scene.view().is_veiled());
  CHECK(scene.count(EventKind::oil_gone) == 1);
  CHECK(scene.play({Verb::veil}) == Refusal::no_oil);
  scene.step(east);
  scene.step(east);
  CHECK(scene.view().oil() == oil_in_a_flask);
  CHECK(scene.play({Verb::veil}) == Refusal::none);
}

TEST_CASE("dread grows in the dark, warns, takes shape, and is only held by a lantern") {
  Corridor scene("#@...#");
  scene.play({Verb::veil});
  scene.wait(warning_dread + 5);
  CHECK(scene.count(EventKind::dread_warned) == 1);
  SECTION("in the dark") {
    scene.wait(most_dread - warning_dread);
    CHECK(scene.count(EventKind::shade_came) == 1);
    CHECK(scene.monster().kind == Monster::shade);
  }
  SECTION("with the lantern open") {
    scene.play({Verb::veil});
    const int dread = scene.view().dread();
    scene.wait(most_dread);
    CHECK(scene.view().dread() == dread);
    CHECK(scene.count(EventKind::shade_came) == 0);
  }
  SECTION("by a fire") {
    scene.world.change_terrain(scene.player().at + Point{2, 0}, Terrain::brazier);
    scene.wait(most_dread / 4);
    CHECK(scene.view().dread() == 0);
  }
}

TEST_CASE("dread grows twice as fast when the lantern is dry") {
  const auto dread_with = [](int oil) {
    Corridor scene("#@#");
    scene.play({Verb::veil});
    scene.world.hero().oil = oil;
    const int before = scene.view().dread();
    scene.wait(30);
    return scene.view().dread() - before;
  };
  CHECK(dread_with(1) > 20);
  CHECK(dread_with(0) == Approx(2 * dread_with(1)).epsilon(0.1));
}

TEST_CASE("fire and light want an open lantern, and frost wants the dark") {
  using content::School;
  Corridor scene("#@#");
  const auto powers = [&] {
    return std::array{light_power(scene.world, School::fire),
                      light_power(scene.world, School::light),
                      light_power(scene.world, School::frost)};
  };
  CHECK(powers() == std::array{25, 10, 0});
  scene.play({Verb::veil});
  CHECK(powers() == std::array{0, -50, 35});
}

TEST_CASE("mending burns oil, and is refused without it") {
  Corridor scene("#@#");
  scene.teach(Skill::mend);
  scene.player().health = 3;
  const Command mend{Verb::cast, scene.player().at, spell_slot(scene, Spell::mend)};
  scene.world.hero().oil = 29;
  CHECK(scene.play(mend) == Refusal::no_oil);
  scene.world.hero().oil = 100;
  CHECK(scene.play(mend) == Refusal::none);
  CHECK(scene.view().oil() <= 70);
  CHECK(scene.player().health > 3);
}

}  // namespace
}  // namespace gloam::rules

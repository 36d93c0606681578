#include <catch2/catch.hpp>

#include "tests/game/support/scenarios.hpp"

namespace gloam::ui {
namespace {

TEST_CASE("Tab creeps up on a sleeper when veiled, and casts for a caster") {
  testing::Corridor sneak("#@..r#");
  sneak.world.hero().pack[sneak.give(content::Item::sling)].worn = true;
  sneak.teach(content::Skill::soft_step);
  sneak.grant(content::Attribute::alertness, 50);
  sneak.press("v\t");
  CHECK(sneak.view().deeds().shots_fired == 0);
  CHECK(sneak.player().at == core::Point{2, 1});

  testing::Ambush mage("#@...g#");
  mage.teach(content::Skill::spark);
  mage.press("\t");
  CHECK(mage.view().deeds().spells_cast == 1);
  CHECK(mage.player().at == core::Point{1, 1});
}

TEST_CASE("Tab leaves alone a monster that harms only by bursting") {
  testing::Corridor scene("#@P#", {{'P', content::Monster::puffball}});
  scene.press("\t");
  CHECK(scene.view().turns() == 0);
  CHECK_THAT(scene.screen(), Catch::Contains("bursts when it dies"));
  scene.press("l");
  CHECK(scene.view().turns() > 0);

  testing::Corridor from_afar("#@..P#", {{'P', content::Monster::puffball}});
  from_afar.world.hero().pack[from_afar.give(content::Item::sling)].worn = true;
  from_afar.teach(content::Skill::soft_step);
  from_afar.press("\t");
  CHECK(from_afar.view().deeds().shots_fired == 1);
}

TEST_CASE("Tab wastes no turn on a shade in the dark") {
  testing::Ambush scene("#@W#", {{'W', content::Monster::shade}});
  scene.play({rules::Verb::veil});
  const int turns = scene.view().turns();
  scene.press("\t");
  CHECK(scene.view().turns() == turns);
  CHECK_THAT(scene.screen(), Catch::Contains("v opens your lantern"));
  scene.press("v\t");
  CHECK(scene.view().deeds().blows_struck == 1);
}

TEST_CASE("the sidebar says which monsters cannot be outrun") {
  CHECK_THAT(testing::Corridor("#@..b#").screen(), Catch::Contains("fast"));
  CHECK_THAT(testing::Corridor("#@..P#", {{'P', content::Monster::puffball}}).screen(),
             !Catch::Contains("fast"));
}

TEST_CASE("staying under a marked blow is stopped once") {
  testing::Ambush scene("#.@O#");
  testing::toughen(scene);
  while (!scene.view().marked().contains(scene.player().at)) {
    scene.wait();
  }
  const int turns = scene.view().turns();
  scene.press("\t");
  CHECK(scene.view().turns() == turns);
  CHECK_THAT(scene.screen(), Catch::Contains("a blow is about to land here"));
  scene.press("\033\t");
  CHECK(scene.view().turns() == turns + 1);
}

TEST_CASE("falling to half health stops different keys too") {
  testing::Ambush scene("#@r#");
  testing::toughen(scene);
  const int half = scene.player()[content::Attribute::health] / 2;
  scene.player().stamina = 0;
  scene.player().health = half + 1;
  for (int pairs = 0; pairs < 40; ++pairs) {
    scene.press(".s");
  }
  CHECK(scene.player().health <= half);
  CHECK(scene.count(rules::EventKind::hit) == 1);
  CHECK_THAT(scene.screen(), Catch::Contains("you are badly hurt"));
}

TEST_CASE("a search finds a portal") {
  testing::Corridor scene("#@..P#", {{'P', content::Terrain::portal}});
  scene.press("\006portal");
  CHECK_THAT(scene.screen(), !Catch::Contains("nothing like that"));
  scene.press("\r");
  CHECK(scene.player().at.x >= 3);
}

}  // namespace
}  // namespace gloam::ui

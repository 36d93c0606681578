#include "tests/game/rules/scenario.hpp"

namespace gloam::rules {
namespace {

TEST_CASE("a refused action takes no time and draws nothing") {
  Ambush scene({"######",  //
                "#_@<r#",  //
                "#LH...#"},
               {{'H', Terrain::hard_wall}});
  scene.teach(Skill::spark);
  scene.world.hero().identified.fill(true);
  scene.world.hero().veiled = true;
  scene.world.hero().water = scene.world.hero().points = 0;
  scene.world.hero().spells[0].debt = 1;
  const int scroll = scene.give(Item::unbinding);
  const int wand = scene.give(Item::flames);
  scene.world.hero().pack[wand].charges = 0;
  update_senses(scene.world);
  const auto before = scene.world_hash();
  const std::vector<std::pair<Command, Refusal>> cases{
      {{Verb::step, {2, 0}}, Refusal::blocked},
      {{Verb::step, {99, -9}}, Refusal::blocked},
      {{Verb::step, {1, 1}}, Refusal::no_flame},
      {{Verb::step, {1, 2}}, Refusal::too_hot},
      {{Verb::strike, {4, 1}}, Refusal::no_target},
      {{Verb::strike, {-1, 99}}, Refusal::no_target},
      {{Verb::shoot, {4, 1}}, Refusal::no_launcher},
      {{Verb::shut, {3, 1}}, Refusal::nothing_to_shut},
      {{Verb::dig, {9, 9}}, Refusal::nothing_to_dig},
      {{Verb::dig, {2, 2}}, Refusal::too_hard},
      {{Verb::cast, {4, 1}, 0}, Refusal::recharging},
      {{Verb::cast, {4, 1}, 9}, Refusal::no_such_spell},
      {{Verb::charge, {4, 1}}, Refusal::unable},
      {{Verb::douse, {4, 1}}, Refusal::flask_empty},
      {{Verb::take}, Refusal::nothing_here},
      {{Verb::drop, {}, 40}, Refusal::no_such_item},
      {{Verb::use, {}, scroll}, Refusal::would_be_wasted},
      {{Verb::use, {4, 1}, wand}, Refusal::no_charges},
      {{Verb::leave}, Refusal::no_stairs},
      {{Verb::learn, {}, content::index(Skill::spark)}, Refusal::already_known},
      {{Verb::learn, {}, content::index(Skill::pyre)}, Refusal::needs_earlier_skill},
      {{Verb::learn, {}, content::index(Skill::firebolt)}, Refusal::too_few_points},
      {{Verb::buy}, Refusal::no_such_item},
      {{Verb::accept}, Refusal::unable},
      {{Verb::offer, {3, 1}}, Refusal::no_target},
      {{Verb::order}, Refusal::no_allies},
  };
  for (const auto& [command, refusal] : cases) {
    INFO("verb " << content::index(command.verb));
    CHECK(scene.play(command) == refusal);
    CHECK(scene.world_hash() == before);
  }
}

TEST_CASE("a thrust into the dark does not tell what is there") {
  for (const std::string_view row : {"#@..r#", "#@...#"}) {
    Corridor scene(row);
    scene.world.hero().veiled = true;
    scene.grant(Attribute::reach, 2);
    REQUIRE(scene.view().monsters_in_view() == 0);
    CHECK(scene.play({Verb::strike, {4, 1}}) == Refusal::no_target);
  }
}

TEST_CASE("an unknown item is never refused") {
  for (const Item item : content::all<Item>) {
    if (has_looks(about(item).category) && item != Item::healing) {
      INFO(about(item).name);
      Corridor scene("#@#");
      CHECK(use(scene, scene.give(item), {-5, 70}) == Refusal::none);
    }
  }
}

}  // namespace

}  // namespace gloam::rules

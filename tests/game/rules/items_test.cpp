#include <catch2/catch.hpp>

#include "game/rules/combat/harm.hpp"
#include "game/rules/combat/statuses.hpp"
#include "game/rules/turns/play.hpp"
#include "tests/game/support/scene.hpp"

namespace gloam::rules {
namespace {

using content::Item;
using testing::Scene;

struct Using : Scene {
  Using(Item item, std::string_view row) : Scene({"#", row}) { keys = give(item); }
  void use() { press(keys); }

  std::string keys;
};

TEST_CASE("every piece of gear grants its attributes while it is worn") {
  const auto item = static_cast<Item>(GENERATE(range(0, content::index(Item::healing))));
  Using scene(item, "#@#");
  scene.press("iaib");
  const content::Attributes bare = scene.player().attributes;
  scene.use();
  for (const content::Grant& grant : about(item).grants) {
    CHECK(scene.player()[grant.attribute] == bare[grant.attribute] + grant.amount);
  }
  scene.press({std::array{'d', scene.keys[1]}.data(), 2});
  for (const content::Grant& grant : about(item).grants) {
    CHECK(scene.player()[grant.attribute] == bare[grant.attribute]);
  }
}

TEST_CASE("weapons differ in kind") {
  SECTION("a spear reaches") {
    Using scene(Item::spear, "#@.O#");
    scene.use();
    scene.press("\t");
    CHECK(scene.player().at == Point{1, 1});
    CHECK(scene.monster().has_fought);
  }
  SECTION("an axe sweeps") {
    Using scene(Item::axe, "#r@r#");
    scene.use();
    scene.press("l");
    CHECK(scene.monster(1).vitality() < 100);
    CHECK(scene.monster(2).vitality() < 100);
  }
  SECTION("a dagger is quick and deadly to sleepers") {
    Using scene(Item::dagger, "#@+O#");
    scene.use();
    CHECK(odds_of(scene.world, player_handle, 1).dice == 4 * scene.player()[Attribute::damage]);
  }
  SECTION("a maul is slow and slows") {
    Using scene(Item::maul, "#@O#");
    scene.use();
    scene.monster().awareness = Awareness::asleep;
    const int before = scene.world.scheduler.now();
    scene.press("l");
    CHECK(scene.world.scheduler.now() - before == 140);
    CHECK(scene.monster().has(Status::slowed));
  }
}

TEST_CASE("charms ward and resist") {
  Using ward(Item::ward_charm, "#@#");
  ward.press("v");
  ward.use();
  ward.wait(20);
  CHECK(ward.player().shield == 0);
  ward.press("v5");
  CHECK(ward.player().shield == 8);

  Using salamander(Item::salamander_charm, "#@#");
  salamander.use();
  CHECK(after_resistance(salamander.player(), 10, content::DamageType::fire) == 6);
  CHECK(after_resistance(salamander.player(), 10, content::DamageType::physical) == 10);
}

TEST_CASE("healing and vigour restore") {
  Using healing(Item::healing, "#@#");
  healing.player().health = 1;
  give_status(healing.world, player_handle, Status::poisoned, 9);
  healing.use();
  CHECK(healing.player().health == 31);
  CHECK_FALSE(healing.player().has(Status::poisoned));

  Using vigour(Item::vigour, "#@#");
  vigour.player().stamina = 0;
  vigour.use();
  CHECK(vigour.player().stamina == vigour.player()[Attribute::stamina]);
}

TEST_CASE("haste and might and warding last for a while") {
  const auto [item, attribute] =
      GENERATE(std::pair(Item::haste, Attribute::speed), std::pair(Item::might, Attribute::damage),
               std::pair(Item::warding, Attribute::shield));
  Using scene(item, "#@#");
  const int before = scene.player()[attribute];
  scene.use();
  CHECK(scene.player()[attribute] > before);
  CHECK(scene.player().shield == scene.player()[Attribute::shield]);
  scene.wait(31);
  CHECK(scene.player()[attribute] == before);
}

TEST_CASE("escape and mapping reach across the floor") {
  constexpr std::string_view corridor = "#@......................>#";
  Using escape(Item::escape, corridor);
  escape.use();
  CHECK(escape.player().at.x > 17);

  Using mapping(Item::mapping, corridor);
  CHECK_FALSE(mapping.session.view().known_stairs(Terrain::stairs_down));
  mapping.use();
  CHECK(mapping.session.view().known_stairs(Terrain::stairs_down));
}

TEST_CASE("sunburst and dread and slumber touch what is in sight") {
  constexpr std::string_view corridor = "#K.@.q..+q#";
  Using sunburst(Item::sunburst, corridor);
  sunburst.use();
  CHECK(sunburst.monster(2).vitality() < 100);
  CHECK(sunburst.monster(3).vitality() == 100);

  Using dread(Item::dread, corridor);
  dread.use();
  CHECK_FALSE(dread.monster(1).has(Status::afraid));
  CHECK(dread.monster(2).has(Status::afraid));

  Using slumber(Item::slumber, corridor);
  slumber.wake_all();
  slumber.use();
  CHECK(slumber.count(EventKind::fell_asleep) == 1);
  CHECK(slumber.monster(1).awareness == Awareness::hunting);
  CHECK(slumber.monster(2).at == Point{5, 1});
}

TEST_CASE("whetting and tempering improve what is worn") {
  const auto [item, slot] = GENERATE(std::pair(Item::whetting, 0), std::pair(Item::tempering, 1));
  Using scene(item, "#@#");
  scene.use();
  CHECK(scene.world.hero.pack[slot].quality == 1);
  CHECK(scene.world.hero.pack[1 - slot].quality == 0);
}

TEST_CASE("a potion is unknown until one is used") {
  Using scene(Item::haste, "#@#");
  scene.give(Item::haste);
  scene.press("i");
  CHECK_THAT(scene.screen(), !Catch::Contains("haste") && Catch::Contains("Unknown until used"));
  scene.press(scene.keys.substr(1) + "i");
  CHECK_THAT(scene.screen(), Catch::Contains("! potion of haste"));
}

TEST_CASE("what is dropped or finds no room stays on the floor until it is taken") {
  Scene scene({"#", "#@)#"});
  for (int slot = 3; slot < pack_size; ++slot) {
    scene.give(Item::sword);
  }
  scene.press("l");
  CHECK(scene.count(EventKind::pack_full) == 1);
  scene.press("hdtlh");
  CHECK(scene.world.floor.loot.size() == 2);
  scene.press("lg");
  CHECK(scene.world.hero.pack[pack_size - 1].kind == Item::axe);
}

TEST_CASE("a refused action takes no time and draws nothing") {
  Scene scene({"#", "#_@<r#"});
  scene.world.hero.identified.fill(true);
  scene.give(Item::whetting);
  scene.press("iav");
  scene.wake_all();
  const auto before = scene.world_hash();
  const std::array<std::pair<Command, Refusal>, 10> cases{{
      {{Verb::step, {2, 0}}, Refusal::blocked},
      {{Verb::step, {9, 9}}, Refusal::blocked},
      {{Verb::step, {1, 1}}, Refusal::no_flame},
      {{Verb::strike, {4, 1}}, Refusal::no_target},
      {{Verb::shoot, {4, 1}}, Refusal::unable},
      {{Verb::shut_door, {3, 1}}, Refusal::no_door},
      {{Verb::take}, Refusal::nothing_here},
      {{.verb = Verb::drop, .slot = 9}, Refusal::no_such_item},
      {{.verb = Verb::use, .slot = 3}, Refusal::nothing_to_improve},
      {{Verb::descend}, Refusal::no_stairs},
  }};
  for (const auto& [command, refusal] : cases) {
    CHECK(play(scene.world, command) == refusal);
    CHECK(scene.world_hash() == before);
  }
}

}  // namespace
}  // namespace gloam::rules

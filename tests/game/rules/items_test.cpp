#include "game/rules/actions/pack.hpp"
#include "game/rules/character/skills.hpp"
#include "game/rules/combat/odds.hpp"
#include "tests/game/rules/scenario.hpp"

namespace gloam::rules {
namespace {

void strip(Scene& scene) {
  scene.world.hero().pack = {};
  refresh_hero(scene.world);
}

TEST_CASE("every piece of gear grants its attributes while it is worn") {
  for (const Item item : content::all<Item>) {
    if (!is_gear(about(item).category)) {
      continue;
    }
    INFO(about(item).name);
    Corridor scene("#@#");
    strip(scene);
    if (about(item).needs) {
      CHECK(use(scene, scene.give(item)) == Refusal::untrained);
      for (const Skill skill : {Skill::heavy_weapons, Skill::heavy_armour, Skill::longbows}) {
        scene.teach(skill);
      }
    }
    const content::Attributes bare = scene.player().attributes;
    const int slot = give_and_use(scene, item);
    for (const content::Grant& grant : about(item).grants) {
      CHECK(scene.player()[grant.attribute] == bare[grant.attribute] + grant.amount);
    }
    scene.play({.verb = Verb::drop, .slot = slot});
    for (const content::Grant& grant : about(item).grants) {
      CHECK(scene.player()[grant.attribute] == bare[grant.attribute]);
    }
  }
}

TEST_CASE("weapons differ in kind") {
  SECTION("a spear reaches") {
    Corridor scene("#@.O#");
    give_and_use(scene, Item::spear);
    scene.play({Verb::strike, scene.monster().at});
    CHECK(scene.player().at == Point{1, 1});
    CHECK(scene.monster().has_fought);
  }
  SECTION("an axe sweeps") {
    Corridor scene("#r@r#");
    give_and_use(scene, Item::axe);
    scene.monster(1).awareness = scene.monster(2).awareness = Awareness::asleep;
    scene.step(east);
    CHECK(scene.monster(1).vitality() < 100);
    CHECK(scene.monster(2).vitality() < 100);
  }
  SECTION("a dagger is deadly to sleepers") {
    Corridor scene("#@+O#");
    give_and_use(scene, Item::dagger);
    CHECK(odds_of(scene.world, 0, 1).dice == 3 * scene.player()[Attribute::damage]);
  }
  SECTION("a maul is slow and slows") {
    Corridor scene("#@O#");
    toughen(scene);
    give_and_use(scene, Item::maul);
    scene.monster().awareness = Awareness::asleep;
    CHECK(ticks_for(scene, {Verb::strike, {2, 1}}) == 140);
    CHECK(scene.monster().has(Status::slowed));
  }
}

TEST_CASE("a shot needs sight and hits the first in its way") {
  Corridor scene("#O+@.OO#");
  give_and_use(scene, Item::sling);
  scene.monster(2).awareness = Awareness::asleep;
  CHECK(scene.play({Verb::shoot, {1, 1}}) == Refusal::no_target);
  scene.play({Verb::shoot, {6, 1}});
  CHECK(harm_to(scene.monster(2)) > 0);
  CHECK(harm_to(scene.monster(3)) == 0);
}

TEST_CASE("two hands leave no room for a shield and there are two fingers for rings") {
  Corridor scene("#@#");
  const auto& pack = scene.world.hero().pack;
  const int maul = give_and_use(scene, Item::maul);
  CHECK_FALSE((pack[0].worn || pack[1].worn));
  use(scene, 1);
  CHECK_FALSE(pack[maul].worn);
  const int first = give_and_use(scene, Item::hare_ring);
  const int second = give_and_use(scene, Item::hare_ring);
  CHECK((pack[first].worn && pack[second].worn));
  CHECK(pack[give_and_use(scene, Item::ox_ring)].worn);
  CHECK(pack[first].worn != pack[second].worn);
}

TEST_CASE("a curse hides until the piece is worn and then holds it on") {
  Corridor scene("#@#");
  const int slot = scene.give(Item::axe);
  scene.world.hero().pack[slot].curse = content::Curse::lead;
  scene.world.hero().pack[slot].appraised = false;
  CHECK(scene.view().pack(slot).stack.curse == content::Curse::none);
  CHECK(scene.view().pack(slot).runed);
  use(scene, slot);
  CHECK(scene.view().pack(slot).stack.curse == content::Curse::lead);
  CHECK(scene.player().speed() == 85);
  CHECK(use(scene, slot) == Refusal::stuck);
  CHECK(use(scene, 0) == Refusal::stuck);
  CHECK(scene.play({.verb = Verb::drop, .slot = slot}) == Refusal::stuck);
  give_and_use(scene, Item::unbinding);
  CHECK(use(scene, 0) == Refusal::none);
}

TEST_CASE("charms ward and resist") {
  Corridor scene("#@#");
  give_and_use(scene, Item::ward_ring);
  CHECK(scene.player().shield < 8);
  scene.wait(40);
  CHECK(scene.player().shield == 8);
  give_and_use(scene, Item::salamander_charm);
  CHECK(after_resistance(scene.player(), 10, DamageType::fire) == 7);
  CHECK(after_resistance(scene.player(), 10, DamageType::physical) == 10);
}

TEST_CASE("healing and vigour restore") {
  Corridor scene("#@#");
  weaken(scene.player(), 0);
  give_status(scene.world, 0, Status::poisoned, 9);
  give_and_use(scene, Item::healing);
  CHECK(scene.player().health == 46);
  CHECK_FALSE(scene.player().has(Status::poisoned));
  give_and_use(scene, Item::vigour);
  CHECK(scene.player().stamina == scene.player()[Attribute::stamina]);
}

TEST_CASE("haste and might and warding last for a while") {
  for (const auto& [item, attribute] :
       {std::pair(Item::haste, Attribute::speed), std::pair(Item::might, Attribute::damage),
        std::pair(Item::warding, Attribute::shield)}) {
    Corridor scene("#@#");
    const int before = scene.player()[attribute];
    give_and_use(scene, item);
    CHECK(scene.player()[attribute] > before);
    CHECK(scene.player().shield == scene.player()[Attribute::shield]);
    scene.wait(31);
    CHECK(scene.player()[attribute] == before);
  }
}

TEST_CASE("escape and mapping reach across the floor") {
  Corridor scene("#@......................+>#");
  CHECK(scene.view().floor().exits().empty());
  give_and_use(scene, Item::mapping);
  CHECK(scene.view().floor().exits().size() == 1);
  give_and_use(scene, Item::escape);
  CHECK(scene.player().at.x > 17);
}

TEST_CASE("sunburst and dread and slumber touch what is in sight") {
  constexpr std::string_view corridor = "#K.@.q..+q#";
  Corridor sunburst(corridor);
  give_and_use(sunburst, Item::sunburst);
  CHECK(sunburst.monster(2).vitality() < 100);
  CHECK(sunburst.monster(3).vitality() == 100);

  Corridor dread(corridor);
  give_and_use(dread, Item::dread);
  CHECK_FALSE(dread.monster(1).has(Status::afraid));
  CHECK(dread.monster(2).has(Status::afraid));

  Ambush slumber(corridor);
  give_and_use(slumber, Item::slumber);
  CHECK(slumber.count(EventKind::fell_asleep) == 1);
  CHECK(slumber.monster(1).awareness == Awareness::hunting);
  CHECK(slumber.monster(2).at == Point{5, 1});
}

TEST_CASE("a potion is unknown until one is used") {
  Corridor scene("#@#");
  scene.give(Item::haste);
  const int slot = scene.give(Item::haste);
  CHECK(scene.view().pack(slot).stack.kind != Item::haste);
  scene.press("i");
  CHECK_THAT(scene.screen(), !Catch::Contains("haste"));
  use(scene, slot);
  CHECK(scene.view().pack(slot).is(Item::haste));
  CHECK_THAT(scene.screen(), Catch::Contains("potion of haste"));
}

TEST_CASE("what is dropped or finds no room stays on the floor until it is taken") {
  Corridor scene("#@)#");
  scene.world.hero().gathers = Hero{}.gathers;
  while (stow(scene.world.hero(), plain_item(Item::sword))) {
  }
  scene.step(east);
  CHECK(scene.count(EventKind::pack_full) == 1);
  scene.step(west);
  scene.play({.verb = Verb::drop, .slot = pack_size - 1});
  scene.step(east);
  scene.step(west);
  CHECK(scene.world.floor().loot.size() == 2);
  scene.step(east);
  scene.play({Verb::take});
  CHECK(scene.world.hero().pack[pack_size - 1].kind == Item::axe);
}

}  // namespace

}  // namespace gloam::rules

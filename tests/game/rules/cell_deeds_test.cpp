#include "game/rules/character/skills.hpp"
#include "tests/game/rules/scenario.hpp"

namespace gloam::rules {
namespace {

TEST_CASE("a leap crosses a chasm and lands short of whoever is there", covers(Deed::leap)) {
  Scene scene({"#######",  //
               "#@VV.O#",  //
               "#.....#"});
  give_status(scene.world, 0, Status::held, 5);
  invoke(scene, on_spot({Deed::leap}), {5, 1});
  CHECK(scene.player().at == Point{4, 1});
  CHECK_FALSE(scene.player().has(Status::held));
}

TEST_CASE("nothing strands the player on an island") {
  Corridor scene("#@L.L#");
  SECTION("a leap") {
    invoke(scene, on_spot({Deed::leap}), {3, 1});
    CHECK(scene.player().at.x == 1);
  }
  SECTION("a swap") {
    scene.world.add_monster(make_monster(Monster::soot_bat, 1, {3, 1}));
    invoke(scene, on_spot({Deed::swap}), {3, 1});
    CHECK(scene.player().at.x == 1);
  }
  SECTION("the end of flight") {
    scene.grant(Attribute::flying, 1);
    scene.step(east);
    scene.step(east);
    refresh_hero(scene.world);
    scene.wait(5);
    scene.step(west);
    scene.step(west);
    CHECK(scene.player().at.x == 1);
    CHECK_FALSE(scene.player().has(Status::floating));
  }
}

TEST_CASE("the summoned serve for thirty turns", covers(Deed::summon)) {
  Corridor scene("#.@..#");
  invoke(scene, all_round({.deed = Deed::summon, .amount = 2, .monster = Monster::gloom_hound}));
  scene.wait(29);
  REQUIRE(scene.view().monsters_in_view() == 2);
  CHECK(scene.view().sighting(0).is_ally);
  scene.wait();
  CHECK(scene.view().monsters_in_view() == 0);
}

TEST_CASE("only plain ground is covered", covers(Deed::cover)) {
  Corridor scene("#>@.O#");
  invoke(scene, all_round({.deed = Deed::cover, .terrain = Terrain::web}));
  CHECK(terrain_at(scene, 1) == Terrain::stairs_down);
  CHECK(terrain_at(scene, 2) == Terrain::floor);
  CHECK(terrain_at(scene, 3) == Terrain::web);
  CHECK(scene.monster().has(Status::held));
}

TEST_CASE("a digging beam stops at hard rock and at the border", covers(Deed::dig)) {
  Corridor scene("##@##H#", {{'H', Terrain::hard_wall}});
  const content::Working drill{.shape = Shape::beam, .range = 6, .effects = {{Deed::dig}}};
  invoke(scene, drill, {3, 1});
  invoke(scene, drill, {1, 1});
  CHECK(scene.world.floor().map.passable() == CellSet::box({1, 1}, {4, 1}));
}

TEST_CASE("soaking puts out every flame and crusts lava", covers(Deed::soak)) {
  Corridor scene("#Y^@gL#");
  invoke(scene, all_round({Deed::soak}));
  CHECK(terrain_at(scene, 1) == Terrain::cold_brazier);
  CHECK(terrain_at(scene, 2) == Terrain::ash);
  CHECK(terrain_at(scene, 5) == Terrain::ash);
  CHECK(scene.monster().has(Status::wet));
  CHECK(scene.monster().has(Status::doused));
  CHECK(scene.view().lantern_radius() > 0);
}

TEST_CASE("light shows traps and lights braziers and darkness puts them out",
          covers(Deed::illumine, Deed::darken)) {
  Corridor scene("#_@.....t#", {{'t', Terrain::spike_trap}});
  invoke(scene, on_spot({Deed::illumine}), {8, 1});
  CHECK(scene.view().terrain({8, 1}) == Terrain::spike_trap);
  invoke(scene, all_round({Deed::illumine}));
  CHECK(terrain_at(scene, 1) == Terrain::brazier);
  scene.world.change_terrain({3, 1}, Terrain::glowcaps);
  invoke(scene, all_round({Deed::darken}));
  CHECK(scene.world.senses().fixed_light.empty());
}

TEST_CASE("a clamour draws listeners to the aimed cell", covers(Deed::clamour)) {
  Corridor scene("#@.........r#");
  invoke(scene, on_spot({Deed::clamour, 9}), {8, 1});
  CHECK(scene.monster().awareness == Awareness::searching);
  CHECK(scene.monster().goal == Point{8, 1});
}

TEST_CASE("a map shows the ways but not the traps", covers(Deed::map_floor)) {
  Corridor scene("#@+t.>#", {{'t', Terrain::spike_trap}});
  invoke(scene, on_self({Deed::map_floor}));
  CHECK(scene.view().terrain({5, 1}) == Terrain::stairs_down);
  CHECK(scene.view().terrain({3, 1}) == Terrain::floor);
  CHECK(scene.view().hazards().empty());
}

TEST_CASE("deeds for the pack change what they name",
          covers(Deed::identify, Deed::uncurse, Deed::improve_weapon, Deed::improve_armour,
                 Deed::enchant, Deed::refill_wands)) {
  Corridor scene("#@#");
  auto& pack = scene.world.hero().pack;
  const int wand = scene.give(Item::flames);
  Stack& sword = pack[0];
  const Stack& jerkin = pack[2];
  CHECK_FALSE(scene.view().pack(wand).known);
  invoke(scene, on_self({Deed::identify}));
  CHECK(scene.view().pack(wand).is(Item::flames));
  const int charges = pack[wand].charges;
  invoke(scene, on_self({Deed::refill_wands, 2}));
  CHECK(pack[wand].charges == charges + 2);
  sword.curse = content::Curse::lead;
  invoke(scene, on_self({Deed::uncurse}));
  CHECK(sword.curse == content::Curse::none);
  invoke(scene, on_self({Deed::improve_weapon}));
  CHECK((sword.quality == 1 && jerkin.quality == 0));
  invoke(scene, on_self({Deed::improve_armour}));
  CHECK((sword.quality == 1 && jerkin.quality == 1));
  invoke(scene, on_self({Deed::enchant}));
  CHECK(sword.enchantment != content::Enchantment::none);
  CHECK(jerkin.enchantment == content::Enchantment::none);
}

TEST_CASE("deeds for the character change what they name",
          covers(Deed::swap_skills, Deed::change_people, Deed::teach, Deed::feed,
                 Deed::enlighten)) {
  Corridor scene("#@#");
  const Hero& hero = scene.world.hero();
  const Hero before = hero;
  invoke(scene, on_self({Deed::swap_skills, 1}));
  CHECK(hero.skills != before.skills);
  CHECK(std::ranges::count(hero.skills, true) == std::ranges::count(before.skills, true));
  invoke(scene, on_self({Deed::change_people}));
  CHECK(hero.people != before.people);
  CHECK(hero.languages == before.languages);
  invoke(scene, on_self({Deed::feed, 70}));
  CHECK(hero.food == before.food + 70);
  invoke(scene, on_self({Deed::enlighten, 3}));
  CHECK(hero.points == before.points + 3);
  give_and_use(scene, Item::silken_primer);
  CHECK(scene.view().knowledge_of(content::Language::silken) == 35);
}

}  // namespace

}  // namespace gloam::rules

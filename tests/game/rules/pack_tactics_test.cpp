#include "game/rules/combat/odds.hpp"
#include "tests/game/rules/scenario.hpp"

namespace gloam::rules {
namespace {

TEST_CASE("a lookout wakes those in earshot", covers(Tactic::call_for_help)) {
  Corridor scene("#@..g.+.r............r#");
  scene.monster().awareness = Awareness::wandering;
  scene.wait(8);
  CHECK(scene.count(EventKind::called) == 1);
  CHECK(scene.monster(2).awareness == Awareness::hunting);
  CHECK(scene.monster(3).awareness == Awareness::asleep);
}

TEST_CASE("a drummer enrages those near it", covers(Tactic::rally)) {
  Ambush scene("#@r.M......r#", {{'M', Monster::kobold_drummer}});
  scene.wait();
  CHECK(scene.monster(1).has(Status::enraged));
  CHECK_FALSE(scene.monster(3).has(Status::enraged));
}

TEST_CASE("a priest mends a wounded ally", covers(Tactic::mend_ally)) {
  Ambush scene("#@sp#");
  scene.monster().health = 1;
  scene.wait();
  CHECK(scene.count(EventKind::mended) == 1);
  CHECK(scene.monster().health > 1);
}

TEST_CASE("a shieldbearer goes to its ward rather than to the enemy", covers(Tactic::guard_ally)) {
  Ambush scene("#@.M..k#", {{'M', Monster::shieldbearer}});
  give_status(scene.world, 2, Status::held, 9);
  scene.wait(4);
  CHECK(scene.monster().at.x == 5);
}

TEST_CASE("a pikeman waits in the open for a time", covers(Tactic::hold_back)) {
  Ambush scene({"#########",  //
                "####....#",  //
                "#@...M..#",  //
                "####....#"},
               {{'M', Monster::goblin_pikeman}});
  scene.wait(6);
  CHECK(scene.gap() == 4);
  scene.wait(3);
  CHECK(scene.gap() == 2);
  CHECK(scene.attacks_suffered() == 1);
}

TEST_CASE("whelps work round to opposite sides and strike surer", covers(Tactic::encircle)) {
  Ambush scene({"#####",  //
                "#..M#",  //
                "#.@M#",  //
                "#...#"},
               {{'M', Monster::kobold_whelp}});
  const int alone = odds_of(scene.world, 1, 0).percent;
  scene.wait(8);
  CHECK(scene.monster(1).at + scene.monster(2).at == scene.player().at * 2);
  CHECK(odds_of(scene.world, 1, 0).percent == alone + 15);
}

TEST_CASE("a tired delver gives its place to a fresh one", covers(Tactic::take_turns)) {
  Ambush scene("#@MM#", {{'M', Monster::pit_delver}});
  scene.wait();
  CHECK(scene.monster(1).at.x == 2);
  weaken(scene.monster(1), 50);
  scene.wait();
  CHECK(scene.monster(2).at.x == 2);
}

TEST_CASE("a moth puts out the lantern and then loses interest", covers(Tactic::seek_light)) {
  Ambush scene("#@m....#");
  while (!scene.player().has(Status::doused)) {
    REQUIRE(scene.world.turns() < 20);
    scene.wait();
  }
  const int attacks = scene.attacks_suffered();
  scene.wait(3);
  CHECK(scene.attacks_suffered() == attacks);
  CHECK(scene.monster().awareness == Awareness::wandering);
}

/// Returns the first kind of monster whose first tactic this is.
Monster known_for(Tactic tactic) {
  const auto* found = std::ranges::find_if(content::all<Monster>, [&](Monster kind) {
    return !about(kind).tactics.empty() && about(kind).tactics[0] == tactic;
  });
  REQUIRE(found != content::all<Monster>.end());
  return *found;
}

TEST_CASE("one that shuns light comes only for a dark player", covers(Tactic::shun_light)) {
  for (const bool is_veiled : {false, true}) {
    Ambush scene("#@..M........#", {{'M', known_for(Tactic::shun_light)}});
    toughen(scene);
    scene.play({is_veiled ? Verb::veil : Verb::wait});
    scene.wait(5);
    CHECK(scene.monster().has_fought == is_veiled);
    CHECK((is_veiled || scene.gap() > scene.view().lantern_radius()));
  }
}

TEST_CASE("a snuffer puts out a brazier before it fights", covers(Tactic::douse_light)) {
  Ambush scene("#@..M.Y#", {{'M', Monster::goblin_snuffer}});
  scene.wait(2);
  CHECK(terrain_at(scene, 6) == Terrain::cold_brazier);
  scene.wait(4);
  CHECK(scene.attacks_suffered() == 1);
}

TEST_CASE("a stalker waits beyond the light until its prey is hurt", covers(Tactic::stalk)) {
  Ambush scene("#@....M....#", {{'M', known_for(Tactic::stalk)}});
  scene.wait(4);
  CHECK(scene.gap() == 6);
  weaken(scene.player(), 50);
  scene.wait(2);
  CHECK(scene.gap() < 6);
}

TEST_CASE("allies fight or follow or hold as they are told") {
  const auto ally_after = [](Order order) {
    Ambush scene("#@...h...S#");
    invoke(scene, on_spot({Deed::charm, 50}), {5, 1});
    CHECK(ticks_for(scene, {.verb = Verb::order, .slot = content::index(order)}) == 0);
    scene.wait(3);
    return scene.monster().at.x;
  };
  CHECK(ally_after(Order::fight) > 5);
  CHECK(ally_after(Order::follow) == 2);
  CHECK(ally_after(Order::hold) == 5);
}

TEST_CASE("the player changes places with an ally") {
  Ambush scene("#@h#");
  invoke(scene, on_spot({Deed::charm, 50}), {2, 1});
  scene.step(east);
  CHECK(std::pair(scene.player().at.x, scene.monster().at.x) == std::pair(2, 1));
}

TEST_CASE("nobody is mended through a wall") {
  Ambush scene("#@.p#s#");
  scene.monster(2).health = 1;
  scene.monster(2).stamina = 0;
  scene.wait(2);
  CHECK(scene.count(EventKind::mended) == 0);
}

TEST_CASE("nobody is rallied through a wall") {
  Ambush scene("#@r.M#r#", {{'M', Monster::kobold_drummer}});
  scene.wait();
  CHECK(scene.monster(1).has(Status::enraged));
  CHECK_FALSE(scene.monster(3).has(Status::enraged));

  Ambush alone("#@..M#r#", {{'M', Monster::kobold_drummer}});
  alone.wait();
  CHECK(alone.count(EventKind::rallied) == 0);
}

}  // namespace

}  // namespace gloam::rules

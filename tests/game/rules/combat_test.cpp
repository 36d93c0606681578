#include <rapidcheck.h>
#include <rapidcheck/catch.h>

#include "game/rules/combat/attack.hpp"
#include "game/rules/terrain/footing.hpp"
#include "game/rules/turns/score.hpp"
#include "tests/game/rules/scenario.hpp"

namespace gloam::rules {
namespace {

Actor with_layers(int shield, int stamina, int health) {
  Actor actor{.shield = shield, .stamina = stamina, .health = health};
  actor.attributes.add(Attribute::stamina, 100);
  return actor;
}

TEST_CASE("harm lands on the shield and then stamina and then health") {
  const auto after = [](Actor actor, int damage) {
    absorb(actor, damage);
    return std::array{actor.shield, actor.stamina, actor.health};
  };
  CHECK(after(with_layers(10, 100, 50), 6) == std::array{4, 100, 50});
  CHECK(after(with_layers(10, 80, 50), 30) == std::array{0, 60, 50});
  CHECK(after(with_layers(0, 40, 50), 20) == std::array{0, 25, 45});
  CHECK(after(with_layers(0, 4, 50), 20) == std::array{0, 0, 34});
}

TEST_CASE("no damage is lost between the layers") {
  rc::prop("sum", [](std::uint8_t shield, std::uint8_t damage) {
    const int stamina = *rc::gen::inRange(0, 101);
    Actor actor = with_layers(shield, stamina, 300);
    absorb(actor, damage);
    RC_ASSERT(actor.shield + actor.stamina + actor.health == shield + stamina + 300 - damage);
  });
}

TEST_CASE("nothing kills from full health in one") {
  Corridor scene("#@#");
  invoke(scene, on_self({Deed::harm, 999}));
  CHECK(scene.player().health == 1);
  invoke(scene, on_self({Deed::harm, 1}));
  CHECK(scene.world.fate().outcome == Outcome::died);
  CHECK(scene.play({}) == Refusal::game_over);
}

TEST_CASE("stamina returns only while nothing that could come is hunting") {
  const auto stamina_after = [](std::string_view row) {
    Corridor scene(row);
    scene.wake_all();
    scene.player().stamina = 1;
    scene.wait(2);
    return scene.player().stamina;
  };
  CHECK(stamina_after("#@.+......g#") == 1);
  CHECK(stamina_after("#@.+......r#") > 1);
  CHECK(stamina_after("#@.......S.#") > 1);
}

TEST_CASE("the odds that are shown are the odds that are rolled") {
  Ambush scene("#@O#");
  scene.grant(Attribute::fire_brand, 2);
  scene.grant(Attribute::attack, -4);
  scene.grant(Attribute::resist_physical, 30);
  for (const Handle attacker : {0, 1}) {
    const Sighting ogre = scene.view().sighting(0);
    const Odds odds =
        attacker == 1 ? scene.view().odds_from(ogre) : scene.view().odds_against(ogre);
    int hits = 0;
    for (int blow = 0; blow < 2000; ++blow) {
      scene.monster(1 - attacker).health = 1000;
      attack(scene.world, attacker, 1 - attacker, Blow::plain);
      const Event& event = scene.world.journal().recent(0);
      hits += event.kind == EventKind::hit ? 1 : 0;
      REQUIRE((event.kind == EventKind::missed ||
               (event.amount >= odds.least && event.amount <= odds.most)));
    }
    CHECK(std::abs(hits - 20 * odds.percent) < 70);
  }
}

TEST_CASE("a blow at a sleeper always hits for double") {
  Corridor scene("#@O#");
  toughen(scene);
  const Odds odds = odds_of(scene.world, 0, 1);
  CHECK(odds.percent == 100);
  CHECK(odds.dice == 2 * scene.player()[Attribute::damage]);
  scene.step(east);
  CHECK(scene.monster().awareness == Awareness::hunting);
  CHECK(odds_of(scene.world, 0, 1).blow == Blow::plain);
}

TEST_CASE("haste gives more actions but does not stretch a poison") {
  const auto suffering = [](bool hasted) {
    Corridor scene("#@#");
    scene.grant(Attribute::health, 100 - scene.player().most_vitality());
    weaken(scene.player(), 100);
    scene.grant(Attribute::recovery, -100);
    give_status(scene.world, 0, Status::poisoned, 5);
    give_status(scene.world, 0, Status::hasted, hasted ? 50 : 0);
    while (scene.player().has(Status::poisoned)) {
      scene.wait();
    }
    return std::pair(scene.world.turns(), harm_to(scene.player()));
  };
  CHECK(suffering(false) == std::pair(5, 10));
  CHECK(suffering(true) == std::pair(9, 10));
}

TEST_CASE("haste and slow change the pending action") {
  const auto due_at = [](Status status) {
    Ambush scene("#@..r#");
    scene.world.scheduler() = {};
    scene.world.scheduler().schedule(1, 560);
    give_status(scene.world, 1, status, 9);
    scene.world.scheduler().advance();
    return scene.world.scheduler().now();
  };
  CHECK(due_at(Status::hasted) == 350);
  CHECK(due_at(Status::slowed) == 800);
}

TEST_CASE("statuses meet") {
  Ambush scene("#@O#");
  toughen(scene);
  const Actor& ogre = scene.monster();
  const auto afflict = [&](Status status) { give_status(scene.world, 1, status, 9); };
  afflict(Status::burning);
  afflict(Status::wet);
  afflict(Status::burning);
  CHECK_FALSE(ogre.has(Status::burning));
  invoke(scene, on_spot({Deed::harm, 1, DamageType::frost}), ogre.at);
  REQUIRE(ogre.has(Status::frozen));
  CHECK(after_resistance(ogre, 10, DamageType::fire) == 4);
  SECTION("fire thaws") { invoke(scene, on_spot({Deed::harm, 1, DamageType::fire}), ogre.at); }
  SECTION("a heavy blow shatters") {
    scene.grant(Attribute::heavy_blow, 1);
    CHECK(odds_of(scene.world, 0, 1).dice == 2 * scene.player()[Attribute::damage]);
    scene.step(east);
  }
  afflict(Status::frozen);
  CHECK_FALSE(ogre.has(Status::frozen));
}

TEST_CASE("helplessness is short and cannot be renewed") {
  for (const Status status : {Status::frozen, Status::stunned, Status::held}) {
    Ambush scene("#@+r#");
    give_status(scene.world, 1, status, 2);
    scene.wait();
    give_status(scene.world, 1, status, 2);
    scene.wait();
    give_status(scene.world, 1, status, 2);
    CHECK_FALSE(scene.monster().has(status));
  }
}

TEST_CASE("death under a status is one ending that names it") {
  Corridor scene("#@#");
  weaken(scene.player(), 0);
  give_status(scene.world, 0, Status::poisoned, 5);
  give_status(scene.world, 0, Status::burning, 5);
  scene.press("...");
  CHECK(scene.world.fate().outcome == Outcome::died);
  CHECK(scene.world.turns() == 1);
  CHECK(scene.count(EventKind::succumbed) == 1);
  CHECK_THAT(scene.screen(), Catch::Contains("Killed by poison") && Catch::Contains("Enter"));
}

TEST_CASE("the keeper drops the ember and taking it wins a sprint") {
  Corridor scene("#@&#");
  scene.world.floor().id = {4, content::Place::dreaming_house};
  weaken(scene.monster(), 0);
  scene.step(east);
  CHECK_FALSE(scene.world.is_over());
  scene.step(east);
  CHECK(scene.world.fate().outcome == Outcome::won);
  CHECK(score(scene.world) == 5 + 200 + 1250 + 5000 + 4998);
}

TEST_CASE("what is summoned or split off earns nothing") {
  for (const Monster kind : {Monster::rat_catcher, Monster::cave_jelly}) {
    Ambush scene("#@...M..#", {{'M', kind}});
    weaken(scene.monster(), 60);
    scene.wait(2);
    REQUIRE(scene.world.floor().actors.size() > 2);
    const int points = scene.view().points();
    invoke(scene, on_spot({Deed::harm, 99}), scene.monster(2).at);
    CHECK_FALSE(scene.monster(2).is_alive());
    CHECK(scene.view().points() == points);
    CHECK(scene.view().score() == 0);
  }
}

TEST_CASE("splitting does not copy what is carried") {
  Ambush scene("#@...M..#", {{'M', Monster::cave_jelly}});
  scene.monster().stolen_gold = 40;
  scene.monster().carries_ember = true;
  weaken(scene.monster(), 60);
  scene.wait();
  REQUIRE(scene.count(EventKind::split) == 1);
  invoke(scene, on_spot({Deed::harm, 99}), scene.monster(2).at);
  CHECK(scene.world.floor().loot.empty());
}

TEST_CASE("one who dies in changing places picks nothing up") {
  Corridor scene("#@M#", {{'M', Monster::living_cinder}});
  scene.world.change_terrain({1, 1}, Terrain::spike_trap);
  scene.world.floor().loot.push_back({{2, 1}, {.kind = Item::ember, .count = 1}});
  weaken(scene.player(), 0);
  weaken(scene.monster(), 0);
  change_places(scene.world, 1, 0);
  CHECK(scene.world.fate().outcome == Outcome::died);
  CHECK_FALSE(scene.view().has_ember());
}

TEST_CASE("only the first of every second kind earns a point") {
  Corridor scene("#rr@rO#");
  const int points = scene.view().points();
  invoke(scene, all_round({Deed::harm, 99}));
  CHECK(scene.view().kills(Monster::cave_rat) == 3);
  CHECK(scene.view().deeds().kinds_overcome == 2);
  CHECK(scene.view().points() == points + 1);
}

}  // namespace

}  // namespace gloam::rules

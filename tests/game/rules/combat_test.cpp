#include <catch2/catch.hpp>
#include <rapidcheck.h>
#include <rapidcheck/catch.h>

#include "game/rules/combat/harm.hpp"
#include "game/rules/combat/statuses.hpp"
#include "game/rules/turns/score.hpp"
#include "tests/game/support/scene.hpp"

namespace gloam::rules {
namespace {

using testing::Scene;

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

TEST_CASE("stamina returns only while nothing that could come is hunting") {
  const auto stamina_after = [](std::string_view row) {
    Scene scene({"############", row, "############"});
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
  Scene scene({"####", "#@O#", "####"});
  scene.wake_all();
  const Odds odds = odds_of(scene.world, player_handle, 1);
  int hits = 0;
  for (int blow = 0; blow < 2000; ++blow) {
    scene.monster().health = 1000;
    attack(scene.world, player_handle, 1, Blow::plain);
    const Event& event = scene.world.journal.recent(0);
    if (event.kind == EventKind::hit) {
      ++hits;
      REQUIRE((event.amount >= odds.dice && event.amount <= odds.dice * die_sides));
    }
  }
  CHECK(std::abs(hits - 20 * odds.percent) < 70);
}

TEST_CASE("a blow at a sleeper always hits for double") {
  Scene scene({"####", "#@O#", "####"});
  const Odds odds = odds_of(scene.world, player_handle, 1);
  CHECK(odds.percent == 100);
  CHECK(odds.dice == 2 * scene.player()[Attribute::damage]);
  scene.press("l");
  CHECK(scene.monster().awareness == Awareness::hunting);
  CHECK(odds_of(scene.world, player_handle, 1).blow == Blow::plain);
}

TEST_CASE("haste gives more actions but does not stretch a poison") {
  const auto suffering = [](bool hasted) {
    Scene scene({"###", "#@#", "###"});
    give_status(scene.world, player_handle, Status::poisoned, 5);
    if (hasted) {
      give_status(scene.world, player_handle, Status::hasted, 50);
    }
    while (scene.player().has(Status::poisoned)) {
      scene.wait();
    }
    return std::pair(scene.world.turns,
                     scene.player()[Attribute::stamina] - scene.player().stamina +
                         scene.player()[Attribute::health] - scene.player().health);
  };
  CHECK(suffering(false) == std::pair(5, 10));
  CHECK(suffering(true) == std::pair(9, 10));
}

TEST_CASE("death under a status is one ending that names it") {
  Scene scene({"###", "#@#", "###"});
  scene.player().stamina = 0;
  scene.player().health = 1;
  give_status(scene.world, player_handle, Status::poisoned, 5);
  give_status(scene.world, player_handle, Status::burning, 5);
  scene.wait(3);
  CHECK(scene.world.fate.outcome == Outcome::died);
  CHECK(scene.world.turns == 1);
  CHECK(scene.count(EventKind::succumbed) == 1);
  CHECK_THAT(scene.screen(), Catch::Contains("Killed by poison") && Catch::Contains("Press Enter"));
}

TEST_CASE("the keeper drops the ember and taking it wins") {
  Scene scene({"####", "#@&#", "####"});
  scene.monster().stamina = 0;
  scene.monster().health = 1;
  scene.press("l");
  CHECK_FALSE(scene.world.is_over());
  scene.press("l");
  CHECK(scene.world.fate.outcome == Outcome::won);
  CHECK(score(scene.world) == 5 * 7 + 5000 + 4000 - 2);
}

TEST_CASE("stairs cost a parting blow and pay only the first time") {
  Scene scene({"#####", "#@>r#", "#####"});
  scene.press("l");
  scene.wake_all();
  const int attack_before = scene.player()[Attribute::attack];
  scene.press(">");
  CHECK(scene.attacks_suffered() == 1);
  scene.press("<><>");
  CHECK(scene.world.depth == 2);
  CHECK(scene.count(EventKind::returned) == 4);
  CHECK(score(scene.world) == 500);
  CHECK(scene.player()[Attribute::attack] == attack_before + 1);
}

}  // namespace
}  // namespace gloam::rules

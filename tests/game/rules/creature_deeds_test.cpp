#include "tests/game/rules/scenario.hpp"

namespace gloam::rules {
namespace {

TEST_CASE("every deed and shape and tactic has a scenario") {
  CHECK_THAT(testing::uncovered<Deed>(), Catch::Equals(std::vector<int>{}));
  CHECK_THAT(testing::uncovered<Shape>(), Catch::Equals(std::vector<int>{}));
  CHECK_THAT(testing::uncovered<Tactic>(), Catch::Equals(std::vector<int>{}));
}

TEST_CASE("harm rolls its dice and wakes its victim and is resisted", covers(Deed::harm)) {
  Corridor scene("#O@i#");
  toughen(scene);
  invoke(scene, all_round({Deed::harm, 10, DamageType::fire}));
  CHECK(harm_to(scene.monster(1)) >= 10);
  CHECK(harm_to(scene.monster(1)) <= 30);
  CHECK(scene.monster(1).awareness == Awareness::hunting);
  CHECK(harm_to(scene.monster(2)) == 0);
}

TEST_CASE("leeching gives back half as stamina", covers(Deed::leech)) {
  Corridor scene("#@.O#");
  toughen(scene);
  scene.player().stamina = 0;
  invoke(scene, on_spot({Deed::leech, 6}), {3, 1});
  CHECK(harm_to(scene.monster()) >= 6);
  CHECK(scene.player().stamina == harm_to(scene.monster()) / 2);
}

TEST_CASE("a spell's blow cannot miss", covers(Deed::strike)) {
  Ambush scene("#@O#");
  for (int blow = 0; blow < 20; ++blow) {
    toughen(scene);
    invoke(scene, on_spot({Deed::strike, 400}), {2, 1});
    REQUIRE(harm_to(scene.monster()) >= 4 * scene.player()[Attribute::damage]);
  }
}

TEST_CASE("each store is restored by its own deed",
          covers(Deed::heal, Deed::refresh, Deed::inspire)) {
  Corridor scene("#@#");
  scene.teach(Skill::spark);
  Actor& player = scene.player();
  player.health = 1;
  player.stamina = scene.world.hero().mana = 0;
  scene.world.hero().spells[0].debt = 5;
  invoke(scene, on_self({Deed::heal, 7}));
  CHECK(std::pair(player.health, player.stamina) == std::pair(8, 0));
  invoke(scene, on_self({Deed::refresh, 50}));
  CHECK(player.stamina == player[Attribute::stamina] / 2);
  invoke(scene, on_self({Deed::inspire, 50}));
  CHECK(scene.world.hero().mana == player[Attribute::mana] / 2);
  CHECK(scene.world.hero().spells[0].debt == 0);
  invoke(scene, on_self({Deed::heal, 999}));
  CHECK(player.health == player[Attribute::health]);
}

TEST_CASE("a conjured shield is not heaped up and fades", covers(Deed::shield)) {
  Corridor scene("#@#");
  invoke(scene, on_self({Deed::shield, 10}));
  invoke(scene, on_self({Deed::shield, 10}));
  CHECK(scene.player().shield == 10);
  scene.wait(4);
  CHECK(scene.player().shield == 6);
}

TEST_CASE("a cure ends only what harms", covers(Deed::afflict, Deed::cure)) {
  Corridor scene("#@#");
  invoke(scene, on_self({.deed = Deed::afflict, .amount = 9, .status = Status::poisoned}));
  invoke(scene, on_self({.deed = Deed::afflict, .amount = 9, .status = Status::mighty}));
  CHECK(scene.view().self().status_turns[content::index(Status::poisoned)] == 9);
  invoke(scene, on_self({Deed::cure}));
  CHECK_FALSE(scene.player().has(Status::poisoned));
  CHECK(scene.player().has(Status::mighty));
}

TEST_CASE("a push ends at a wall or in a chasm", covers(Deed::push)) {
  const auto pushed = [](std::string_view row) {
    Corridor scene(row);
    invoke(scene, on_spot({Deed::push, 3}), {2, 1});
    return scene.monster();
  };
  CHECK(pushed("#@O....#").at.x == 5);
  CHECK(harm_to(pushed("#@O....#")) == 0);
  CHECK(pushed("#@O.#").at.x == 3);
  CHECK(harm_to(pushed("#@O.#")) > 0);
  CHECK_FALSE(pushed("#@O.V.#").is_alive());
  CHECK_FALSE(pushed("#@O.L.#").is_alive());
  CHECK(pushed("#@b.V.#").is_alive());
  CHECK(pushed("#@&.V.#").at.x == 3);
}

TEST_CASE("a pull stops beside the caster", covers(Deed::pull)) {
  Corridor scene("#@...O#");
  invoke(scene, on_spot({Deed::pull, 6}), {5, 1});
  CHECK(scene.monster().at.x == 2);
  CHECK(harm_to(scene.monster()) == 0);
}

TEST_CASE("a swap needs footing for both and spoils a raised blow", covers(Deed::swap)) {
  Corridor scene("#@..O.Vb#");
  scene.monster().poise = PreparedAttack::weapon;
  invoke(scene, on_spot({Deed::swap}), {4, 1});
  CHECK(std::pair(scene.player().at.x, scene.monster().at.x) == std::pair(4, 1));
  CHECK(scene.monster().poise == PreparedAttack::none);
  scene.monster(2).at = {6, 1};
  invoke(scene, on_spot({Deed::swap}), {6, 1});
  CHECK(scene.player().at.x == 4);
}

TEST_CASE("a blink goes near and a teleport far but only where one could walk",
          covers(Deed::blink, Deed::teleport)) {
  Corridor scene("#...V@......................#");
  for (int jump = 0; jump < 20; ++jump) {
    scene.player().at = {5, 1};
    invoke(scene, on_self({Deed::blink, 4}));
    REQUIRE((scene.player().at.x == 8 || scene.player().at.x == 9));
    scene.player().at = {5, 1};
    invoke(scene, on_self({Deed::teleport}));
    REQUIRE(scene.player().at.x > 21);
  }
}

TEST_CASE("the fearless cannot be lulled", covers(Deed::lull)) {
  Ambush scene("#K@O#");
  invoke(scene, all_round({Deed::lull}));
  CHECK(scene.monster(1).awareness == Awareness::hunting);
  CHECK(scene.monster(2).awareness == Awareness::asleep);
  CHECK_FALSE(scene.world.scheduler().contains(2));
}

TEST_CASE("a charmed monster fights for the player for a while", covers(Deed::charm)) {
  Ambush scene("#@.hK#");
  toughen(scene);
  scene.monster(2).attributes.add(Attribute::damage, -99);
  invoke(scene, all_round({Deed::charm, 4}));
  CHECK(scene.monster(2).side == Side::dungeon);
  scene.wait(3);
  CHECK(scene.monster(1).side == Side::player);
  CHECK(scene.monster(1).has_fought);
  CHECK(scene.attacks_suffered() == 0);
  scene.wait();
  CHECK(scene.monster(1).side == Side::dungeon);
}

}  // namespace

}  // namespace gloam::rules

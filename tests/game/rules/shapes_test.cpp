#include "tests/game/rules/scenario.hpp"

namespace gloam::rules {
namespace {

using Struck = std::vector<Handle>;

/// Returns whom the working harms. It also checks that aiming showed the same.
Struck struck_by(Scene&& scene, content::Working working, Point target = {},
                 DamageType type = DamageType::physical) {
  toughen(scene);
  working.effects.push_back({Deed::harm, 3, type});
  const CellSet shown = scene.view().cells_hit(working, target);
  invoke(scene, working, target);
  Struck struck;
  for (Handle handle = 0; handle < scene.world.floor().actors.size(); ++handle) {
    const bool is_harmed = harm_to(scene.monster(handle)) > 0;
    if (is_harmed) {
      struck.push_back(handle);
    }
    if (scene.view().monster_at(scene.monster(handle).at)) {
      CHECK(shown.contains(scene.monster(handle).at) == is_harmed);
    }
  }
  return struck;
}

TEST_CASE("the single shapes touch one creature", covers(Shape::self, Shape::touch, Shape::spot)) {
  CHECK(struck_by(Corridor("#O@OO#"), {Shape::self}) == Struck{0});
  CHECK(struck_by(Corridor("#O@OO#"), {Shape::touch}, {3, 1}) == Struck{2});
  CHECK(struck_by(Corridor("#O@OO#"), {Shape::spot, 5}, {4, 1}) == Struck{3});
  const Corridor scene("#O@OO#");
  CHECK(scene.view().why_not_aim({Shape::touch}, {4, 1}) == Refusal::out_of_range);
}

TEST_CASE("an aura and a gaze stop at their edge and at walls", covers(Shape::aura, Shape::sight)) {
  CHECK(struck_by(Corridor("#O+@OOO#"), {.shape = Shape::aura, .radius = 2}) == Struck{2, 3});
  CHECK(struck_by(Corridor("#O+@.O.OO#"), {Shape::sight, 4}) == Struck{2, 3});
}

TEST_CASE("a bolt stops at the first creature and bounces to those near", covers(Shape::bolt)) {
  CHECK(struck_by(Corridor("#@.OO#"), {Shape::bolt, 6}, {4, 1}) == Struck{1});
  CHECK(struck_by(Corridor("#@OOOO#"), {Shape::bolt, 6, 0, 2}, {2, 1}) == Struck{1, 2, 3});
  CHECK(struck_by(Corridor("#@O...O#"), {Shape::bolt, 6, 0, 2}, {2, 1}) == Struck{1});
  CHECK(struck_by(Corridor("#@O+O#"), {Shape::bolt, 6, 0, 2}, {2, 1}) == Struck{1});
}

TEST_CASE("a beam goes through creatures but not doors", covers(Shape::beam)) {
  CHECK(struck_by(Corridor("#@O.OO#"), {Shape::beam, 3}, {2, 1}) == Struck{1, 2});
  CHECK(struck_by(Corridor("#@O+O#"), {Shape::beam, 5}, {2, 1}) == Struck{1});
}

TEST_CASE("a cone is a quarter circle", covers(Shape::cone)) {
  CHECK(struck_by(Scene({"########",  //
                         "#..OO..#",  //
                         "#......#",  //
                         "#O@..OO#"}),
                  {Shape::cone, 3}, {3, 3}) == Struck{2, 4});
}

TEST_CASE("walls shelter from a blast", covers(Shape::blast)) {
  const content::Working blast{Shape::blast, 6, 2};
  CHECK(struck_by(Scene({"#########",  //
                         "#@..O.OO#",  //
                         "#########",  //
                         "#...O...#"}),
                  blast, {4, 1}) == Struck{1, 2});
  CHECK(struck_by(Corridor("#@.O#O#"), blast, {4, 1}) == Struck{1});
}

TEST_CASE("water carries lightning and nothing else") {
  const auto pool = [] {
    return Corridor("#@.o~oO#", {{'o', Monster::ogre, Terrain::shallow_water}});
  };
  CHECK(struck_by(pool(), {Shape::bolt, 6}, {3, 1}, DamageType::lightning) == Struck{1, 2});
  CHECK(struck_by(pool(), {Shape::bolt, 6}, {3, 1}, DamageType::drain) == Struck{1});
}

}  // namespace

}  // namespace gloam::rules

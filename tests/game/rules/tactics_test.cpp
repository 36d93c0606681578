#include <catch2/catch.hpp>

#include "tests/game/support/scene.hpp"

namespace gloam::rules {
namespace {

using testing::Scene;

/// A corridor whose monsters are all hunting a player who can take anything.
struct Ambush : Scene {
  explicit Ambush(std::string_view row) : Scene({"#", row}) {
    wake_all();
    player().health = 1000;
  }

  int gap() { return steps_between(player().at, monster().at); }
};

TEST_CASE("a hunter follows round a corner and strikes") {
  Scene scene({"######",  //
               "#@...#",  //
               "####.#",  //
               "#r...#",  //
               "######"});
  scene.wake_all();
  scene.wait(5);
  CHECK(scene.monster().at == Point{2, 1});
  CHECK(scene.attacks_suffered() == 0);
  scene.wait();
  CHECK(scene.attacks_suffered() == 1);
}

TEST_CASE("a hunter pushes past one that lurks in its way") {
  Ambush scene("#@...Sr#");
  scene.wait(4);
  CHECK(scene.monster(2).at == Point{2, 1});
  CHECK(scene.monster(1).at == Point{6, 1});
}

TEST_CASE("a door stops a beast but not a goblin") {
  Ambush beast("#@.+.r#");
  Ambush goblin("#@.+.g#");
  beast.wait(8);
  goblin.wait(8);
  CHECK(beast.attacks_suffered() == 0);
  CHECK(goblin.attacks_suffered() > 0);
}

TEST_CASE("only a tracker keeps a trail for long") {
  Ambush scene("#@+rh#");
  scene.wait(20);
  CHECK(scene.monster(1).awareness == Awareness::wandering);
  CHECK(scene.monster(2).awareness == Awareness::hunting);
}

TEST_CASE("a hurt rat flees once and fights when cornered") {
  Ambush scene("#@r...#");
  scene.monster().stamina = 0;
  scene.monster().health = 2;
  scene.wait(3);
  CHECK(scene.gap() == 4);
  scene.wait(9);
  CHECK(scene.gap() == 1);

  Ambush cornered("#@r#");
  cornered.monster().stamina = 0;
  cornered.monster().health = 2;
  cornered.wait(3);
  CHECK(cornered.attacks_suffered() == 3);
}

TEST_CASE("a bat darts away after it strikes") {
  Ambush scene("#@b...#");
  scene.wait();
  CHECK(scene.attacks_suffered() == 1);
  CHECK(scene.gap() == 2);
}

TEST_CASE("a lookout wakes those in earshot") {
  Scene scene({"#", "#@..g.+.r............r#"});
  scene.monster().awareness = Awareness::wandering;
  scene.wait(8);
  CHECK(scene.count(EventKind::called) == 1);
  CHECK(scene.monster(2).awareness == Awareness::hunting);
  CHECK(scene.monster(3).awareness == Awareness::asleep);
}

TEST_CASE("a moth puts out the lantern and then loses interest") {
  Ambush scene("#@m....#");
  while (!scene.player().has(Status::doused)) {
    REQUIRE(scene.world.turns < 20);
    scene.wait();
  }
  const int attacks = scene.attacks_suffered();
  scene.wait(3);
  CHECK(scene.attacks_suffered() == attacks);
  CHECK(scene.monster().awareness == Awareness::wandering);
}

TEST_CASE("a slinger backs away and shoots") {
  Ambush scene("#@.k....#");
  scene.wait(3);
  CHECK(scene.gap() == 3);
  CHECK(scene.attacks_suffered(Blow::shot) == 2);
}

TEST_CASE("a shot needs sight and a free line") {
  const auto shots = [](std::string_view row) {
    Ambush scene(row);
    scene.wait();
    return scene.attacks_suffered(Blow::shot);
  };
  CHECK(shots("#@....k#") == 1);
  CHECK(shots("#@.....k#") == 0);
  CHECK(shots("#@.#..k#") == 0);
  CHECK(shots("#@..S.k#") == 0);
}

TEST_CASE("a shooter in the dark gives itself away") {
  Ambush scene("#^@....k#");
  scene.press("v");
  CHECK(scene.attacks_suffered(Blow::shot) == 1);
  CHECK(scene.session.view().monsters_in_view() == 1);
}

TEST_CASE("a tusker charges over open ground") {
  Ambush scene("#@...q#");
  scene.wait();
  CHECK(scene.gap() == 1);
  CHECK(scene.attacks_suffered(Blow::charge) == 1);
}

TEST_CASE("a spider keeps still until the player is near") {
  Ambush scene("#@..S#");
  scene.wait(5);
  CHECK(scene.gap() == 3);
  scene.press("l");
  CHECK(scene.attacks_suffered(Blow::charge) == 1);
  scene.wait(6);
  CHECK(scene.player().has(Status::slowed));
}

TEST_CASE("a priest mends a wounded ally") {
  Ambush scene("#@sp#");
  scene.monster().health = 1;
  scene.wait();
  CHECK(scene.count(EventKind::mended) == 1);
  CHECK(scene.monster().health > 1);
}

TEST_CASE("a crushing blow lands only on one who stays") {
  const bool dodges = GENERATE(false, true);
  Ambush scene("#.@O#");
  scene.wait();
  REQUIRE(scene.monster().poised);
  scene.press(dodges ? "h" : ".");
  scene.wait();
  CHECK(scene.attacks_suffered(Blow::crush) == (dodges ? 0 : 1));
  CHECK(scene.count(EventKind::struck_ground) == (dodges ? 1 : 0));
}

TEST_CASE("a knight cuts twice") {
  Ambush scene("#@K#");
  scene.wait();
  CHECK(scene.attacks_suffered() == 2);
}

TEST_CASE("bites and coals leave their statuses") {
  const auto leaves = [](std::string_view row, Status status) {
    Ambush scene(row);
    while (!scene.player().has(status) && scene.world.turns < 15) {
      scene.wait();
    }
    return scene.player().has(status);
  };
  CHECK(leaves("#@s#", Status::poisoned));
  CHECK(leaves("#@..i#", Status::burning));
  CHECK_FALSE(leaves("#@r#", Status::poisoned));
}

TEST_CASE("a shade can be hurt only in light") {
  const auto passes_through = [](std::string_view row, std::string_view keys) {
    Ambush scene(row);
    scene.press(keys);
    return scene.count(EventKind::passed_through) == 1;
  };
  CHECK(passes_through("#@W#", "vl"));
  CHECK_FALSE(passes_through("#@W#", "l"));
  CHECK_FALSE(passes_through("#_@W#", "hvl"));
}

}  // namespace
}  // namespace gloam::rules

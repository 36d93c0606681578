#include "tests/game/rules/scenario.hpp"

namespace gloam::rules {
namespace {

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

TEST_CASE("a hurt rat flees once and fights when cornered", covers(Tactic::flee_when_hurt)) {
  Ambush scene("#@r...#");
  weaken(scene.monster(), 30);
  scene.wait(3);
  CHECK(scene.gap() == 4);
  scene.wait(9);
  CHECK(scene.gap() == 1);

  Ambush cornered("#@r#");
  weaken(cornered.monster(), 30);
  cornered.wait(3);
  CHECK(cornered.attacks_suffered() == 3);
}

TEST_CASE("some answer a wound once and only then",
          covers(Tactic::rage_when_hurt, Tactic::blink_when_hurt, Tactic::split_when_hurt)) {
  for (const auto& [kind, answer] : {std::pair(Monster::cellar_drunk, EventKind::status_began),
                                     std::pair(Monster::knocker, EventKind::blinked),
                                     std::pair(Monster::cave_jelly, EventKind::split)}) {
    INFO(about(kind).name);
    Ambush scene("#@M......#", {{'M', kind}});
    scene.monster().cooldown = 99;
    scene.wait(2);
    CHECK(scene.count(answer) == 0);
    weaken(scene.monster(), 45);
    scene.wait(10);
    CHECK(scene.count(answer) == 1);
    CHECK(scene.monster().has(Status::enraged) == (kind == Monster::cellar_drunk));
  }
}

TEST_CASE("a bat darts away after it strikes", covers(Tactic::flit)) {
  Ambush scene("#@b...#");
  scene.wait();
  CHECK(scene.attacks_suffered() == 1);
  CHECK(scene.gap() == 2);
}

TEST_CASE("a slinger backs away and shoots", covers(Tactic::keep_distance)) {
  Ambush scene("#@.k....#");
  scene.wait(3);
  CHECK(scene.gap() == 3);
  CHECK(scene.attacks_suffered(Blow::shot) == 2);
}

TEST_CASE("a shot needs sight and a free line", covers(Tactic::shoot)) {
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
  scene.play({Verb::veil});
  CHECK(scene.attacks_suffered(Blow::shot) == 1);
  CHECK(scene.view().monsters_in_view() == 1);
}

TEST_CASE("a fen hunter steps aside for a line of fire", covers(Tactic::find_line)) {
  Ambush scene({"#######",  //
                "#@..SM#",  //
                "#.....#"},
               {{'M', Monster::fen_hunter}});
  scene.wait();
  CHECK(scene.monster(2).at.y == 2);
  scene.wait();
  CHECK(scene.attacks_suffered(Blow::shot) == 1);
}

TEST_CASE("a caster chants first and silence spoils the spell", covers(Tactic::cast)) {
  for (const bool is_silenced : {false, true}) {
    Ambush scene("#@...M..#", {{'M', Monster::rat_catcher}});
    scene.wait();
    CHECK(scene.view().sighting(0).chant == Spell::call_rats);
    give_status(scene.world, 1, Status::silenced, is_silenced ? 5 : 0);
    scene.wait();
    CHECK(scene.world.floor().actors.size() == (is_silenced ? 2 : 4));
  }
}

TEST_CASE("a tusker charges over open ground", covers(Tactic::rush)) {
  Ambush scene("#@...q#");
  scene.wait();
  CHECK(scene.gap() == 1);
  CHECK(scene.attacks_suffered(Blow::charge) == 1);
}

TEST_CASE("a spider keeps still until the player is near", covers(Tactic::ambush)) {
  Ambush scene("#@..S#");
  scene.wait(5);
  CHECK(scene.gap() == 3);
  scene.step(east);
  CHECK(scene.attacks_suffered(Blow::charge) == 1);
  scene.wait(6);
  CHECK(scene.player().has(Status::slowed));
}

TEST_CASE("a lurker hauls its prey back unless it is held itself", covers(Tactic::drag)) {
  for (const bool is_held : {false, true}) {
    Ambush scene("#@M..#", {{'M', Monster::shaft_lurker}});
    give_status(scene.world, 1, Status::held, is_held ? 5 : 0);
    scene.wait();
    CHECK(scene.player().at.x == (is_held ? 1 : 2));
    CHECK(scene.gap() == 1);
  }
}

TEST_CASE("a cutpurse runs off with gold that counts as found only once", covers(Tactic::steal)) {
  Ambush scene("#@M..#", {{'M', Monster::cutpurse}});
  scene.world.hero().gold = 100;
  scene.wait(2);
  CHECK(scene.view().gold() == 70);
  CHECK(scene.gap() == 2);
  invoke(scene, on_spot({Deed::harm, 99}), {3, 1});
  scene.step(east);
  scene.step(east);
  CHECK(scene.view().gold() == 100);
  CHECK(scene.view().deeds().gold_found == 0);
}

TEST_CASE("a guard keeps to its post until it is hurt", covers(Tactic::guard_post)) {
  Ambush scene("#@......M#", {{'M', Monster::ore_crab}});
  scene.wait(10);
  CHECK(scene.gap() == 7);
  invoke(scene, on_spot({Deed::harm, 2}), {8, 1});
  scene.wait(10);
  CHECK(scene.gap() == 1);
}

TEST_CASE("a crushing blow lands only on one who stays", covers(Tactic::wind_up)) {
  for (const bool dodges : {false, true}) {
    Ambush scene("#.@O#");
    scene.wait();
    REQUIRE(scene.view().marked() == CellSet::of({2, 1}));
    scene.play({dodges ? Verb::step : Verb::wait, {1, 1}});
    scene.wait();
    CHECK(scene.attacks_suffered(Blow::crush) == (dodges ? 0 : 1));
    CHECK(scene.count(EventKind::struck_ground) == (dodges ? 1 : 0));
  }
}

TEST_CASE("a knight cuts twice", covers(Tactic::double_blow)) {
  Ambush scene("#@K#");
  scene.wait();
  CHECK(scene.attacks_suffered() == 2);
}

TEST_CASE("bites and coals leave their statuses") {
  const auto leaves = [](std::string_view row, Status status) {
    Ambush scene(row);
    while (!scene.player().has(status) && scene.world.turns() < 15) {
      scene.wait();
    }
    return scene.player().has(status);
  };
  CHECK(leaves("#@s#", Status::poisoned));
  CHECK(leaves("#@..i#", Status::burning));
  CHECK_FALSE(leaves("#@r#", Status::poisoned));
}

TEST_CASE("no monster attacks from beyond five steps") {
  for (const Monster kind : content::all<Monster>) {
    INFO(about(kind).name);
    // A statue lets sight and shots by, and keeps the monster six steps away.
    Ambush scene("#@....8M#", {{'M', kind, Terrain::shallow_water}});
    const auto statuses = scene.player().status_turns;
    scene.world.hero().phrases_heard.fill(true);
    for (int turn = 0; turn < 6 && scene.gap() == 6; ++turn) {
      scene.wait();
      REQUIRE((scene.gap() < 6 || (harm_to(scene.player()) == 0 &&
                                   scene.count(EventKind::missed) + scene.count(EventKind::cast) +
                                           scene.count(EventKind::chanted) ==
                                       0 &&
                                   scene.player().status_turns == statuses)));
    }
  }
}

}  // namespace

}  // namespace gloam::rules

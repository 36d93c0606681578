#include "game/rules/actions/stairs.hpp"
#include "game/rules/senses/sight.hpp"
#include "game/rules/terrain/zones.hpp"
#include "tests/game/rules/scenario.hpp"

namespace gloam::rules {
namespace {

TEST_CASE("fire runs through webs and stops at bare floor and burns out") {
  Corridor scene("#@.xxxx.x#");
  invoke(scene, on_spot({Deed::harm, 1, DamageType::fire}), {3, 1});
  scene.wait(40);
  CHECK(scene.world.floor().map.cells_of(Terrain::ash) == CellSet::box({3, 1}, {6, 1}));
  CHECK(terrain_at(scene, 8) == Terrain::web);
}

TEST_CASE("fire sets a walker alight and water ends it") {
  Corridor scene("#@^~#");
  scene.step(east);
  CHECK(scene.player().has(Status::burning));
  scene.step(east);
  CHECK_FALSE(scene.player().has(Status::burning));
}

TEST_CASE("frost freezes water and fire melts it again") {
  Corridor scene("#@.w#");
  invoke(scene, on_spot({Deed::harm, 1, DamageType::frost}), {3, 1});
  CHECK(terrain_at(scene, 3) == Terrain::ice);
  invoke(scene, on_spot({Deed::harm, 1, DamageType::fire}), {3, 1});
  CHECK(terrain_at(scene, 3) == Terrain::shallow_water);
}

TEST_CASE("whoever is hit on ice slides") {
  Corridor scene("#@o..#", {{'o', Monster::ogre, Terrain::ice}});
  toughen(scene);
  scene.step(east);
  CHECK(scene.count(EventKind::pushed) == 1);
  CHECK(scene.monster().at.x == 3);
}

TEST_CASE("deep water is slow and puts out the lantern") {
  Corridor scene("#@w#");
  CHECK(ticks_for(scene, {Verb::step, {2, 1}}) == 170);
  CHECK(scene.view().lantern_radius() == 0);
}

TEST_CASE("a broken dam floods the room and grows shallower") {
  Corridor scene("#P%@...........#", {{'P', Terrain::pent_water}});
  scene.play({Verb::dig, {2, 1}});
  scene.wait(10);
  CHECK(terrain_at(scene, 5) == Terrain::deep_water);
  CHECK(terrain_at(scene, 10) == Terrain::shallow_water);
  CHECK(terrain_at(scene, 11) == Terrain::floor);
  CHECK(scene.player().has(Status::wet));
}

TEST_CASE("digging needs a pick and is slow and loud and not done in town") {
  Corridor scene("#@#.r#");
  const Command dig{Verb::dig, {2, 1}};
  CHECK(scene.play(dig) == Refusal::no_pick);
  scene.give(Item::pick);
  scene.world.floor().id.place = content::Place::lastlight;
  CHECK(scene.play(dig) == Refusal::no_digging_here);
  scene.world.floor().id.place = content::Place::cellars;
  CHECK(ticks_for(scene, dig) == 300);
  CHECK(terrain_at(scene, 2) == Terrain::floor);
  CHECK(scene.monster().awareness != Awareness::asleep);
}

TEST_CASE("a chasm is a painful way down if there is a floor below") {
  CHECK(Corridor("#@V#").step(east) == Refusal::blocked);
  Corridor scene("#>@V#");
  scene.step(east);
  CHECK(scene.view().depth() == 2);
  CHECK(harm_to(scene.player()) > 0);
  CHECK_THAT(testing::broken_invariant(scene.world), is_no_fault());
}

TEST_CASE("a player who is pushed into a chasm leaves the fight behind") {
  Ambush scene("#>V@OO#");
  scene.monster().attributes.add(Attribute::knockback, 100);
  give_status(scene.world, 0, Status::stunned, 2);
  scene.wait();
  CHECK(scene.view().depth() == 2);
  CHECK_THAT(testing::broken_invariant(scene.world), is_no_fault());
}

TEST_CASE("each trap goes off once in its own way") {
  for (const Terrain trap : content::all<Terrain>) {
    if (!is_trap(trap)) {
      continue;
    }
    INFO(about(trap).name);
    Corridor scene("#@t.+.r#", {{'t', trap}});
    scene.step(east);
    CHECK(scene.count(EventKind::sprang_trap) == 1);
    CHECK_FALSE(is_trap(terrain_at(scene, 2)));
    CHECK(scene.player().has(Status::bleeding) == (trap == Terrain::spike_trap));
    CHECK(scene.player().has(Status::held) == (trap == Terrain::snare_trap));
    CHECK(scene.player().has(Status::burning) == (trap == Terrain::fire_trap));
    CHECK(scene.player().has(Status::doused) == (trap == Terrain::gust_trap));
    CHECK((scene.monster().awareness == Awareness::searching) == (trap == Terrain::alarm_trap));
  }
}

TEST_CASE("a hunter can be led into a trap unless it flies") {
  for (const std::string_view row : {"#@.t.h#", "#@.t.b#"}) {
    Ambush scene(row, {{'t', Terrain::snare_trap}});
    scene.wait(3);
    CHECK(scene.monster().has(Status::held) == (row[5] == 'h'));
  }
}

TEST_CASE("a web holds for a few turns and its spinners feel it") {
  Corridor scene("#@x.#M#", {{'M', Monster::spiderling}});
  scene.step(east);
  CHECK(scene.monster().awareness == Awareness::searching);
  scene.step(east);
  CHECK(scene.player().at.x == 2);
  scene.step(east);
  CHECK(scene.player().at.x == 3);
}

TEST_CASE("the way back falls in from the arrival and slower than a walk") {
  Corridor scene("#@....................#");
  scene.world.floor().id.place = content::Place::ascent;
  scene.grant(Attribute::health, 1000);
  weaken(scene.player(), 100);
  scene.wait();
  CHECK(scene.view().marked().size() == 4);
  CHECK(harm_to(scene.player()) == 0);
  scene.wait(19);
  CHECK(scene.view().collapsed() == CellSet::box({1, 1}, {4, 1}));
  CHECK(harm_to(scene.player()) > 0);
  CHECK(scene.world.floor().map.passable().size() == 21);
}

TEST_CASE("nothing sleeps through the collapse") {
  Corridor scene("#@....+..r#");
  scene.world.floor().id.place = content::Place::ascent;
  scene.grant(Attribute::health, 1000);
  weaken(scene.player(), 100);
  scene.wait(13);
  CHECK(scene.monster().awareness == Awareness::asleep);
  scene.wait();
  CHECK(scene.monster().awareness == Awareness::wandering);
}

struct Zoned : Corridor {
  Zoned() : Corridor("#....@.P..#rr#", {{'P', Terrain::portal}}) {
    world.floor().zone = {CellSet::box({3, 1}, {7, 1}), {7, 1}, content::Place::furnace};
    world.floor().exits.push_back({{7, 1}, {0, content::Place::warrens}, Way::portal});
    monster(1).is_of_zone = monster(2).is_of_zone = true;
  }

  int cells() const { return world.floor().zone.cells.size(); }
  void slay(Handle handle) { hurt_by_peril(world, handle, Peril::trap, 500); }
};

TEST_CASE("a zone sways magic and grows with its own school and with lingering") {
  Zoned scene;
  CHECK(zone_power(scene.world, content::School::fire) == 50);
  CHECK(zone_power(scene.world, content::School::frost) == -50);
  scene.teach(Skill::firebolt);
  scene.play({Verb::cast, {4, 1}, 0});
  CHECK(scene.cells() == 7);
  scene.wait(60);
  CHECK(scene.cells() == 9);
}

TEST_CASE("only the closing of a zone goes on the timeline") {
  Zoned scene;
  const std::size_t before = scene.world.timeline().size();
  scene.slay(1);
  scene.slay(2);
  REQUIRE(scene.world.timeline().size() == before + 1);
  CHECK(scene.world.timeline().back().kind == EventKind::zone_closed);
}

TEST_CASE("standing in water keeps the flask full") {
  Corridor scene("#@~#");
  scene.step(east);
  scene.world.hero().water = 1;
  scene.wait();
  CHECK(scene.world.hero().water == full_flask);
}

TEST_CASE("a zone shrinks with each death and closes with the last") {
  Zoned scene;
  scene.slay(1);
  CHECK(scene.cells() == 4);
  const int points = scene.view().points();
  scene.slay(2);
  CHECK(scene.cells() == 0);
  CHECK(scene.world.floor().exits.empty());
  shrink_zone(scene.world);
  CHECK(scene.view().points() == points + 2);
}

TEST_CASE("a portal that has been crossed outlives its zone") {
  Zoned scene;
  const FloorId home = scene.world.floor().id;
  enter_floor(scene.world, scene.world.floor().exits[0].to);
  enter_floor(scene.world, home);
  scene.slay(1);
  scene.slay(2);
  CHECK(scene.cells() == 0);
  CHECK(scene.world.floor().exits.size() == 1);
}

TEST_CASE("a fire that burns out unseen no longer bars the way") {
  Corridor scene("#@..x.#");
  invoke(scene, on_spot({Deed::harm, 1, DamageType::fire}), {4, 1});
  scene.world.change_terrain({2, 1}, Terrain::shut_door);
  remember(scene.world, CellSet::of({4, 1}), true);
  REQUIRE(scene.view().hazards().contains({4, 1}));
  scene.wait(40);
  REQUIRE_FALSE(scene.view().visible().contains({4, 1}));
  CHECK(scene.view().hazards().empty());
}

}  // namespace

}  // namespace gloam::rules

#include "game/rules/actions/stairs.hpp"
#include "game/rules/combat/death.hpp"
#include "game/rules/terrain/footing.hpp"
#include "game/rules/turns/play.hpp"
#include "tests/game/rules/scenario.hpp"

namespace gloam::rules {
namespace {

using content::Mode;
using content::Place;

void clear_floor(World& world) {
  for (Handle handle = 1; handle < world.floor().actors.size(); ++handle) {
    if (!world.actor(handle).carries_ember && world.actor(handle).side == Side::dungeon) {
      dismiss(world, handle);
    }
  }
}

/// Puts the player on an exit of that sort, with nobody in the way, and takes it.
Refusal go(World& world, Way way, int skipped = 0) {
  const auto* exit = std::ranges::find_if(
      world.floor().exits, [&](const Exit& one) { return one.way == way && skipped-- == 0; });
  REQUIRE(exit != world.floor().exits.end());
  clear_floor(world);
  move_to(world, 0, exit->at);
  return play(world, {Verb::leave});
}

Command go_beside(World& world, Point cell) {
  move_to(world, 0, (CellSet::disc(cell, 1) & world.floor().free_cells()).nth(0));
  return {Verb::step, cell};
}

Refusal bump_into(World& world, Terrain terrain) {
  return play(world, go_beside(world, world.floor().map.cells_of(terrain).nth(0)));
}

void visit(World& world, content::Person person) {
  play(world,
       go_beside(world, std::ranges::find(world.floor().residents, person, &Resident::person)->at));
}

TEST_CASE("a bounty on a unique lapses when its branch is sealed") {
  const int stairs = GENERATE(0, 1);
  World world = testing::begun_world(Mode::descent, "route");
  const auto on = [](Monster quarry) {
    return Bounty{
        .errand = BountyGoal::slay_unique, .subject = byte(quarry), .state = BountyState::taken};
  };
  world.hero().bounties = {on(Monster::mother_tallow), on(Monster::ashmother)};
  REQUIRE(go(world, Way::onward, stairs) == Refusal::none);
  CHECK(world.hero().bounties[0].state ==
        (world.floor().id.place == Place::cellars ? BountyState::taken : BountyState::lapsed));
  CHECK(world.hero().bounties[1].state == BountyState::taken);
}

TEST_CASE("a descent goes down to the ember and back to the beacon") {
  World world = testing::begun_world(Mode::descent, "route");
  CHECK(bump_into(world, Terrain::cold_beacon) == Refusal::needs_ember);
  while (world.floor().id.place != Place::hearth) {
    REQUIRE(go(world, Way::onward) == Refusal::none);
    REQUIRE_THAT(testing::broken_invariant(world), is_no_fault());
  }
  CHECK(world.depth() == 20);
  CHECK(go(world, Way::onward) == Refusal::needs_ember);
  const Actor* keeper = std::ranges::find(world.floor().actors, true, &Actor::carries_ember);
  hurt_by_peril(world, world.handle_of(*keeper), Peril::trap, 500);
  move_to(world, 0, world.floor().loot[world.floor().loot.size() - 1].at);
  REQUIRE(world.hero().has_ember);
  CHECK(go(world, Way::back) == Refusal::no_way_back);
  for (int floor = 0; floor < 3; ++floor) {
    REQUIRE(go(world, Way::onward) == Refusal::none);
    CHECK(world.floor().id.place == Place::ascent);
  }
  go(world, Way::onward);
  CHECK(go(world, Way::onward) == Refusal::no_way_back);
  CHECK_FALSE(world.is_over());
  bump_into(world, Terrain::cold_beacon);
  CHECK(world.fate().outcome == Outcome::won);
}

TEST_CASE("choosing a branch seals the other and floors stay as they were left") {
  World world = testing::begun_world(Mode::descent, "route");
  go(world, Way::onward);
  world.change_terrain(world.floor().free_cells().nth(9), Terrain::ash);
  const Floor left = world.floor();
  go(world, Way::back);
  CHECK(go(world, Way::onward, 1) == Refusal::way_sealed);
  CHECK(go(world, Way::onward) == Refusal::none);
  CHECK((world.floor().map.terrain() == left.map.terrain()));
  CHECK((left.known - world.floor().known).empty());
  CHECK(world.floor().actors.size() == 1);
}

TEST_CASE("only a new floor clears dread") {
  World world = testing::begun_world(Mode::descent, "route");
  go(world, Way::onward);
  world.hero().dread = 60;
  go(world, Way::onward);
  CHECK(world.hero().dread == 0);
  world.hero().dread = 60;
  go(world, Way::back);
  go(world, Way::onward);
  CHECK(world.hero().dread >= 50);
}

TEST_CASE("stairs cost a parting blow and pay only the first time") {
  Ambush scene("#@>r#");
  scene.player().at = {2, 1};
  const int points = scene.view().points();
  scene.play({Verb::leave});
  CHECK(scene.attacks_suffered() == 1);
  CHECK(scene.view().points() == points + 5);
  scene.world.floor().actors[0].health = 5;
  for (const Way way : {Way::back, Way::onward, Way::back, Way::onward}) {
    go(scene.world, way);
  }
  CHECK(scene.view().depth() == 2);
  CHECK(scene.count(EventKind::returned) == 4);
  CHECK(scene.view().score() == 500);
  CHECK(scene.view().points() == points + 5);
  CHECK(scene.player().health == 5);
}

TEST_CASE("slipping past earns what slaying would, but only from close by") {
  const bool is_close = GENERATE(true, false);
  Corridor scene(is_close ? "#>@..O#" : "#>@...O#");
  const int points = scene.view().points();
  enter_floor(scene.world, scene.world.floor().exits[0].to);
  CHECK(scene.view().has_overcome(Monster::ogre) == is_close);
  CHECK(scene.view().points() == points + 5 + (is_close ? 1 : 0));
}

TEST_CASE("a side delve vanishes once it is left") {
  Corridor scene("#@P#", {{'P', Terrain::portal}});
  scene.world.floor().exits.push_back({{2, 1}, {0, Place::smugglers_den}, Way::portal});
  go(scene.world, Way::portal);
  CHECK(scene.view().place() == Place::smugglers_den);
  go(scene.world, Way::back);
  CHECK(scene.player().at == Point{2, 1});
  CHECK(scene.play({Verb::leave}) == Refusal::no_stairs);
  CHECK(scene.view().other_floor_count() == 0);
}

TEST_CASE("a shop sells to whoever stands by with the gold until it runs out") {
  World world = testing::begun_world(Mode::descent, "route");
  const Ware& ware = world.floor().wares[0];
  const Command buy{Verb::buy};
  CHECK(play(world, buy) == Refusal::no_target);
  CHECK(View(world).floor().wares_of(ware.seller).empty());
  visit(world, ware.seller);
  const int price = View(world).floor().wares_of(ware.seller)[0].price;
  world.hero().gold = price - 1;
  CHECK(play(world, buy) == Refusal::too_dear);
  world.hero().gold = price * ware.stack.count;
  while (play(world, buy) == Refusal::none) {
  }
  CHECK(world.hero().gold == 0);
  CHECK(play(world, buy) == Refusal::sold_out);
  CHECK(world.hero().items_seen[content::index(ware.stack.kind)]);
}

TEST_CASE("the guild gives three bounties and pays on the spot") {
  World world = testing::begun_world(Mode::descent, "route");
  visit(world, content::Person::guildmistress);
  for (const int slot : {5, 0, 1}) {
    CHECK(play(world, {.verb = Verb::accept, .slot = slot}) == Refusal::none);
  }
  CHECK(play(world, {.verb = Verb::accept, .slot = 2}) == Refusal::too_many_bounties);
  const Bounty& hurry = world.hero().bounties[5];
  const int gold = world.hero().gold;
  const bool dawdles = GENERATE(false, true);
  world.character().turns = dawdles ? 9000 : 0;
  while (world.depth() < hurry.subject) {
    go(world, Way::onward);
  }
  CHECK(hurry.state == (dawdles ? BountyState::lapsed : BountyState::paid));
  CHECK(world.hero().gold - world.hero().deeds.gold_found == gold + (dawdles ? 0 : hurry.gold));
}

TEST_CASE("the arena is won in ten rounds and the party gets up between them") {
  World world = testing::begun_world(Mode::arena, "route");
  for (int round = 1; round <= 10; ++round) {
    REQUIRE(world.floor().actors.size() == 3);
    const int gold = world.hero().gold;
    weaken(world.player(), 100);
    REQUIRE(bump_into(world, Terrain::gong) == Refusal::none);
    CHECK(View(world).is_round_on());
    CHECK(bump_into(world, Terrain::gong) == Refusal::round_not_over);
    dismiss(world, 1);
    clear_floor(world);
    play(world, {});
    CHECK(world.hero().rounds_won == round);
    CHECK(world.hero().gold > gold);
    CHECK_THAT(testing::broken_invariant(world), is_no_fault());
  }
  CHECK(world.fate().outcome == Outcome::won);
}

TEST_CASE("the tutorial is won by its stairs") {
  World world = testing::begun_world(Mode::tutorial, "route");
  go(world, Way::onward);
  CHECK(world.fate().outcome == Outcome::won);
}

}  // namespace

}  // namespace gloam::rules

#include "game/core/random/pick.hpp"
#include "game/core/sight/shadowcast.hpp"
#include "game/rules/actions/pack.hpp"
#include "game/rules/actions/stairs.hpp"
#include "game/rules/character/skills.hpp"
#include "game/rules/generation/make_floor.hpp"
#include "game/rules/magic/casting.hpp"
#include "game/rules/magic/work.hpp"
#include "game/rules/terrain/footing.hpp"
#include "game/rules/turns/play.hpp"
#include "tests/game/rules/scenario.hpp"

namespace gloam::rules {
namespace {

using content::Mode;
using content::Place;

/// Where a place first comes in a descent. Side delves open off the second tier.
FloorId first_floor_of(Place place) {
  const auto& stages = about(Mode::descent).stages;
  const auto* stage = std::ranges::find_if(
      stages, [&](const content::Stage& one) { return one.places.contains(place); });
  return {byte(stage == stages.end() ? 6 : stage - stages.begin()), place};
}

/// A character who has everything, so that random commands do something.
World world_in(Place place, const std::string& seed) {
  const Mode mode = place == Place::arena           ? Mode::arena
                    : place == Place::training_yard ? Mode::tutorial
                                                    : Mode::descent;
  World world = testing::begun_world(mode, seed);
  world.hero().skills.fill(true);
  refresh_hero(world);
  if (mode == Mode::descent && place != Place::lastlight) {
    enter_floor(world, first_floor_of(place));
  }
  if (mode == Mode::arena) {
    const Point gong = world.floor().map.cells_of(Terrain::gong).nth(0);
    move_to(world, 0, (CellSet::disc(gong, 1) & world.floor().free_cells()).nth(0));
    play(world, {Verb::step, gong});
  }
  return world;
}

Command random_command(World& world, core::Stream& rolls) {
  const Point at = world.player().at;
  Point target = at + pick_one(core::directions, rolls);
  const int sort = rolls.below(10);
  if (sort < 3) {
    return {Verb::step, target};
  }
  if (rolls.percent(60)) {
    const auto& in_view = world.senses().in_view;
    target = !in_view.empty() && rolls.percent(60)
                 ? world.actor(pick_one(in_view, rolls)).at
                 : pick_cell(CellSet::disc(at, 7) & world.senses().in_line, rolls);
  } else if (rolls.percent(10)) {
    target = {-1, core::grid_height};
  }
  if (sort < 5) {
    return {Verb::cast, target, rolls.below(world.hero().spells.size() + 1)};
  }
  if (sort < 7) {
    const int slot = rolls.below(pack_size);
    if (!world.hero().pack[slot].worn) {
      world.hero().pack[slot] = content::make_item(rolls, 12);
    }
    return {Verb::use, target, slot};
  }
  const auto verb = static_cast<Verb>(rolls.between(0, content::index(Verb::order)));
  return {verb, target, rolls.between(-1, sort == 7 ? 3 : pack_size)};
}

/// Keeps the player alive and in trouble.
void stir(World& world, core::Stream& rolls) {
  weaken(world.player(), 100);
  const Actor& other = world.actor(rolls.below(world.floor().actors.size()));
  if (const auto cell = room_near(world, world.player(), other.at);
      cell && rolls.percent(5) && is_on_the_mainland(world.floor(), *cell)) {
    move_to(world, 0, *cell);
  }
}

TEST_CASE("random commands in every place keep the world sound") {
  for (const Place place : content::all<Place>) {
    const std::string seed = std::to_string(Catch::rngSeed()) + std::string(about(place).name);
    World world = world_in(place, seed);
    core::Stream rolls(world.world_key, "commands");
    for (int count = 0; count < 500 && !world.is_over(); ++count) {
      stir(world, rolls);
      const Command command = random_command(world, rolls);
      const core::Secret before = testing::hash_of(world);
      const Refusal refusal = play(world, command);
      INFO(seed << ": command " << count << " with verb " << content::index(command.verb));
      if (refusal == Refusal::none) {
        REQUIRE_THAT(testing::broken_invariant(world), is_no_fault());
      } else {
        REQUIRE(testing::hash_of(world) == before);
      }
    }
  }
}

Ambush menagerie() {
  return Ambush({"###########",  //
                 "#>.,,~wV..#",  //
                 "#Y.@.O.VL.#",  //
                 "#_x.hf/+.&#",  //
                 "#.T.b%P...#"},
                {{'f', Monster::pike, Terrain::deep_water}, {'P', Terrain::pent_water}});
}

TEST_CASE("every spell of either side and every usable item leaves the world sound") {
  const auto check = [](Scene& scene) {
    for (int turn = 0; turn < 3; ++turn) {
      scene.wait();
      REQUIRE_THAT(testing::broken_invariant(scene.world), is_no_fault());
    }
  };
  for (const Spell spell : content::all<Spell>) {
    INFO(about(spell).name);
    Ambush scene = menagerie();
    cast_as_monster(scene.world, 1, spell, scene.player().at);
    work(scene.world, about(spell).working, {.target = scene.monster(2).at, .spell = spell});
    check(scene);
  }
  for (const Item item : content::all<Item>) {
    if (!about(item).use.effects.empty()) {
      INFO(about(item).name);
      Ambush scene = menagerie();
      give_and_use(scene, item, scene.monster().at);
      check(scene);
    }
  }
}

TEST_CASE("sight is mutual between all clear cells of a floor of every place") {
  for (const Place place : content::all<Place>) {
    const Map map = world_in(place, "sight").floor().map;
    const CellSet clear = ~map.opaque();
    const auto seen_from = std::make_unique<core::Grid<CellSet>>();
    clear.for_each([&](Point cell) {
      (*seen_from)[cell] = core::line_of_sight(map.opaque(), cell, core::grid_width);
    });
    int one_sided = 0;
    clear.for_each([&](Point cell) {
      ((*seen_from)[cell] & clear).for_each([&](Point other) {
        one_sided += (*seen_from)[other].contains(cell) ? 0 : 1;
      });
    });
    INFO(about(place).name);
    CHECK(one_sided == 0);
  }
}

}  // namespace

}  // namespace gloam::rules

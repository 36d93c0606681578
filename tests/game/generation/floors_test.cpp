#include <catch2/catch.hpp>

#include "game/content/places/recipe.hpp"
#include "game/content/vaults/vault.hpp"
#include "game/core/paths/flood.hpp"
#include "game/rules/actions/stairs.hpp"
#include "game/rules/generation/make_floor.hpp"
#include "game/rules/turns/play.hpp"
#include "game/tools/map/atlas.hpp"
#include "game/tools/map/flaws.hpp"
#include "game/tools/map/survey.hpp"

namespace gloam::tools {
namespace {

using content::Mode;
using content::Place;
using content::Terrain;
using core::CellSet;
using core::Point;
using rules::Floor;

core::Secret digest_of(const Floor& floor) {
  core::Hasher hasher;
  floor.hash_into(hasher);
  return hasher.digest();
}

content::FloorId first_floor_of(Place place) {
  for (const Address& address : every_floor()) {
    if (address.id.place == place) {
      return address.id;
    }
  }
  FAIL("no mode has this place");
  return {};
}

TEST_CASE("every floor of every mode keeps the invariants") {
  const Survey survey = check_floors("invariants", 1500);
  CHECK_THAT(survey.failure.value_or(""), Catch::Equals(""));
  CHECK(survey.floors == 1500);
}

TEST_CASE("the checker finds each kind of flaw") {
  Floor floor = rules::make_floor({1}, Mode::descent, {2, Place::cellars});
  REQUIRE_FALSE(find_flaw(floor, Mode::descent));
  const Point stairs = floor.exits[1].at;
  const CellSet round_stairs = CellSet::disc(stairs, 1) - CellSet::of(stairs);
  std::string_view expected;
  SECTION("border") {
    floor.map.set({0, 5}, Terrain::wall);
    expected = "the border has a gap";
  }
  SECTION("stairs behind traps") {
    floor.map.fill(round_stairs, Terrain::spike_trap);
    expected = "an exit cannot be reached";
  }
  SECTION("stairs to nowhere") {
    floor.exits[1].to.place = Place::warrens;
    expected = "an exit leads to the wrong floor";
  }
  SECTION("drought") {
    floor.map.fill(floor.map.water(), Terrain::floor);
    expected = "there is nothing to drink";
  }
  SECTION("ambush") {
    floor.actors[1].at = floor.arrival + Point{1, 0};
    expected = "a monster is near the arrival";
  }
  SECTION("buried loot") {
    floor.loot[0].at = {0, 0};
    expected = "loot is buried or empty";
  }
  SECTION("leftovers") {
    floor.inscriptions.push_back({.at = stairs});
    expected = "the inscriptions or residents do not match the terrain";
  }
  CHECK(find_flaw(floor, Mode::descent).value_or("none") == expected);
}

TEST_CASE("ruin burns and melts and floods but cuts nothing off") {
  const Floor floor = rules::make_floor({1}, Mode::descent, first_floor_of(Place::drowned_halls));
  rules::Map map = ruin(floor, Mode::descent);
  for (const Terrain terrain : {Terrain::ice, Terrain::weeping_wall, Terrain::pent_water}) {
    CHECK_FALSE(floor.map.cells_of(terrain).empty());
    CHECK((map.cells_of(terrain) - floor.vaults).empty());
  }
  const Floor wood = rules::make_floor({1}, Mode::descent, first_floor_of(Place::sunken_wood));
  CHECK(ruin(wood, Mode::descent).cells_of(Terrain::tree).empty());

  CHECK_FALSE(find_flaw_in_change(floor, map));
  map.fill(CellSet::disc(floor.arrival, 1) - CellSet::of(floor.arrival), Terrain::chasm);
  CHECK(find_flaw_in_change(floor, map).value_or("") == "a part of the floor is cut off");
}

/// Leaves out the player, what they have seen, and the way that they came.
core::Secret digest_as_made(const Floor& floor) {
  core::Hasher hasher;
  hasher.add(floor.map.terrain(), floor.arrival, floor.zone.cells);
  for (rules::Handle handle = 1; handle < floor.actors.size(); ++handle) {
    hasher.add(floor.actors[handle].at, floor.actors[handle].kind, floor.actors[handle].level);
  }
  for (const rules::Loot& loot : floor.loot) {
    hasher.add(loot.at, loot.stack);
  }
  return hasher.digest();
}

TEST_CASE("floors are the same for every background and route") {
  const core::Secret world_key{7};
  const auto choice =
      static_cast<std::uint8_t>(GENERATE(range(0, content::count_of<content::Background>)));
  rules::World world(Mode::descent, world_key, {choice});
  begin(world, static_cast<content::Background>(choice),
        static_cast<content::People>(choice % content::count_of<content::People>));
  // The bits of the choice pick the branches, so the story floors and the later tiers are come to
  // by different ways.
  int forks = 0;
  while (world.floor().id.stage < about(Mode::descent).ember_stage) {
    const auto next = floors_after(Mode::descent, world.floor().id);
    const content::FloorId id = next[next.size() == 1 ? 0 : (choice >> (forks++ % 3)) % 2];
    enter_floor(world, id);
    CHECK(digest_as_made(world.floor()) ==
          digest_as_made(rules::make_floor(world_key, Mode::descent, id)));
  }
}

TEST_CASE("a floor follows from its key and its address") {
  for (const auto [mode, id] : every_floor()) {
    INFO(about(id.place).name);
    const core::Secret digest = digest_of(rules::make_floor({7}, mode, id));
    CHECK(digest == digest_of(rules::make_floor({7}, mode, id)));
    if (recipe_for(id.place) != nullptr) {
      CHECK(digest != digest_of(rules::make_floor({8}, mode, id)));
    }
  }
}

TEST_CASE("every place is either drawn or has a recipe") {
  for (const Place place : content::all<Place>) {
    INFO(about(place).name);
    CHECK((recipe_for(place) == nullptr) != (fixed_floor(place) == nullptr));
  }
}

TEST_CASE("each branch has the terrain that it is known by") {
  const auto [place, terrain, least] =
      GENERATE(table<Place, Terrain, int>({{Place::cellars, Terrain::shut_door, 8},
                                           {Place::warrens, Terrain::moss, 40},
                                           {Place::mines, Terrain::chasm, 20},
                                           {Place::sunken_wood, Terrain::tree, 150},
                                           {Place::mausoleum, Terrain::tomb, 24},
                                           {Place::web, Terrain::web, 40},
                                           {Place::furnace, Terrain::lava, 40},
                                           {Place::drowned_halls, Terrain::deep_water, 60},
                                           {Place::dreaming_house, Terrain::carpet, 40},
                                           {Place::unlit, Terrain::ash, 300}}));
  constexpr int worlds = 8;
  int cells = 0;
  for (std::uint8_t world = 0; world < worlds; ++world) {
    cells += rules::make_floor({world}, Mode::descent, first_floor_of(place))
                 .map.cells_of(terrain)
                 .size();
  }
  INFO(about(place).name);
  CHECK(cells / worlds >= least);
}

TEST_CASE("every vault can be placed and walked up to") {
  const std::vector<Address> floors = floors_of(Mode::descent);
  for (const content::Drawing& vault : content::vaults()) {
    INFO(vault.name);
    std::optional<Floor> floor;
    for (auto address = floors.rbegin(); address != floors.rend() && !floor; ++address) {
      floor = rules::make_floor_round(vault, {3}, address->mode, address->id);
    }
    REQUIRE(floor);
    CHECK_THAT(std::string(find_flaw(*floor, Mode::descent).value_or("")), Catch::Equals(""));
    const CellSet reached =
        core::reachable(floor->map.passable() - floor->map.hazards(), floor->arrival);
    CHECK_FALSE((reached & floor->vaults).empty());
    CHECK(floor->feelings[0] ==
          (vault.great ? rules::Feeling::great_vault : rules::Feeling::vault));
  }
}

TEST_CASE("a dam is sealed but for its weeping wall") {
  for (std::uint8_t world = 0; world < 20; ++world) {
    const Floor floor =
        rules::make_floor({world}, Mode::descent, first_floor_of(Place::drowned_halls));
    const CellSet pent = floor.map.cells_of(Terrain::pent_water) - floor.vaults;
    const CellSet weeping = floor.map.cells_of(Terrain::weeping_wall) - floor.vaults;
    REQUIRE_FALSE(weeping.empty());
    CHECK((pent.grown() & floor.map.passable()).empty());
    CHECK((weeping - pent.grown()).empty());
    CHECK_FALSE((weeping.grown() & floor.map.passable()).empty());
  }
}

}  // namespace

}  // namespace gloam::tools

#include "game/rules/generation/set_pieces/set_pieces.hpp"

#include <catch2/catch.hpp>

#include <algorithm>
#include <set>
#include <vector>

#include "game/content/story/person.hpp"
#include "game/content/story/phrase.hpp"
#include "game/core/paths/flood.hpp"
#include "game/rules/generation/make_floor.hpp"

namespace gloam::rules {
namespace {

using content::Drawing;
using content::Mode;
using content::Person;
using content::Piece;
using content::Place;

struct SetFloor {
  SetFloor(Mode mode, Place place) {
    FloorId id{0, place};
    while (!content::stage_of(mode, id).places.contains(place)) {
      ++id.stage;
    }
    core::Stream rolls{{}, "set piece"};
    requests = build_fixed_floor(floor, mode, id, rolls);
  }

  std::vector<Exit> exits(Way way) const {
    std::vector<Exit> found;
    std::copy_if(floor.exits.begin(), floor.exits.end(), std::back_inserter(found),
                 [&](const Exit& exit) { return exit.way == way; });
    return found;
  }

  Floor floor;
  Requests requests;
};

int wares_sold_by(const Floor& floor, Person seller) {
  return static_cast<int>(std::count_if(floor.wares.begin(), floor.wares.end(),
                                        [&](const Ware& ware) { return ware.seller == seller; }));
}

constexpr auto closet_symbols =
    std::to_array<content::Symbol>({{'#', Terrain::hard_wall},
                                    {'%', Terrain::wall},
                                    {'+', Terrain::shut_door},
                                    {'-', Terrain::hard_wall, Piece::outside},
                                    {'3', Terrain::floor, Piece::monster, 3},
                                    {'^', Terrain::floor, Piece::trap},
                                    {',', Terrain::floor, Piece::loot},
                                    {'?', Terrain::inscription, Piece::lore}});

constexpr Drawing closet{.name = "Closet",
                         .width = 6,
                         .height = 4,
                         .cells =
                             "######"
                             "+3^%,#"
                             "#?####"
                             "###---",
                         .symbols = closet_symbols};

TEST_CASE("a stamped drawing asks for what it shows") {
  Floor floor;
  floor.map.fill(CellSet::interior(), Terrain::moss);
  core::Stream rolls{{}, "stamp"};
  const Requests requests = stamp(floor, closet, {{10, 5}}, rolls);
  REQUIRE(requests.monsters.size() == 1);
  CHECK(requests.monsters[0].at == Point{11, 6});
  CHECK(requests.monsters[0].deeper == 3);
  REQUIRE(requests.loot.size() == 1);
  CHECK(requests.loot[0].at == Point{14, 6});
  CHECK(requests.traps == CellSet::of({12, 6}));
  CHECK(requests.sealed == CellSet::of({14, 6}));
  REQUIRE(floor.inscriptions.size() == 1);
  CHECK(about(floor.inscriptions[0].phrase).occasion == content::Occasion::lore);
  CHECK(floor.vaults.size() == 21);
  CHECK(floor.map[{15, 8}] == Terrain::moss);
}

TEST_CASE("the eight orientations all differ and turn the entrance with them") {
  std::set<std::pair<int, int>> doors;
  for (int orientation = 0; orientation < orientations; ++orientation) {
    Floor floor;
    core::Stream rolls{{}, "stamp"};
    const Requests requests = stamp(floor, closet, {{10, 5}, orientation}, rolls);
    REQUIRE(requests.entrances.size() == 1);
    const Entrance door = requests.entrances[0];
    CHECK(floor.map[door.at] == Terrain::shut_door);
    CHECK(requests.monsters[0].at == door.at - door.outward);
    CHECK(size_of(closet, orientation) == (orientation < 4 ? Point{6, 4} : Point{4, 6}));
    doors.emplace(door.at.x, door.at.y);
  }
  CHECK(doors.size() == orientations);
}

TEST_CASE("every vault keeps within its bounds and puts things on open cells") {
  for (const Drawing& vault : content::vaults()) {
    for (int orientation = 0; orientation < orientations; ++orientation) {
      CAPTURE(vault.name, orientation);
      Floor floor;
      core::Stream rolls{{}, "stamp"};
      const Requests requests = stamp(floor, vault, {{2, 2}, orientation}, rolls);
      CHECK((requests.cells - CellSet::box({2, 2}, Point{1, 1} + size_of(vault, orientation)))
                .empty());
      const auto is_open = [&](const auto& request) { return floor.map.is_open(request.at); };
      CHECK(std::all_of(requests.monsters.begin(), requests.monsters.end(), is_open));
      CHECK(std::all_of(requests.loot.begin(), requests.loot.end(), is_open));
      CHECK(std::none_of(
          requests.entrances.begin(), requests.entrances.end(),
          [&](const Entrance& way) { return requests.cells.contains(way.at + way.outward); }));
    }
  }
}

TEST_CASE("a room is whole with its doorways walled up") {
  for (const Drawing& room : content::room_templates()) {
    CAPTURE(room.name);
    Floor floor;
    core::Stream rolls{{}, "stamp"};
    const Requests requests = stamp(floor, room, {{2, 2}}, rolls);
    const CellSet inside = core::reachable(
        floor.map.passable(), requests.entrances[0].at - requests.entrances[0].outward);
    CHECK(inside == floor.map.passable());
    CHECK(floor.vaults.empty());
    for (const Entrance& doorway : requests.entrances) {
      CHECK(floor.map[doorway.at] == Terrain::wall);
      CHECK(inside.contains(doorway.at - doorway.outward));
    }
  }
}

TEST_CASE("a fixed floor's stairs lead where the route does and its traders have wares") {
  const Place place = GENERATE(Place::lastlight, Place::toll_gate, Place::ferry_camp,
                               Place::weavers_chapel, Place::last_camp, Place::hearth);
  CAPTURE(about(place).name);
  const SetFloor built{Mode::descent, place};
  const Floor& floor = built.floor;
  const auto next = content::floors_after(Mode::descent, floor.id);
  const std::vector<Exit> onward = built.exits(Way::onward);
  REQUIRE(static_cast<int>(onward.size()) == next.size());
  for (int way = 0; way < next.size(); ++way) {
    CHECK(onward[way].to == next[way]);
    CHECK(floor.map[onward[way].at] ==
          (place == Place::hearth ? Terrain::stairs_up : Terrain::stairs_down));
  }
  CHECK(built.exits(Way::back).size() == (place == Place::lastlight ? 0 : 1));
  CHECK_FALSE(floor.map.water().empty());
  CHECK_FALSE(floor.wares.full());
  for (const Resident& resident : floor.residents) {
    const content::Trade trade = about(resident.person).trade;
    CHECK((wares_sold_by(floor, resident.person) >= 3) ==
          (trade == content::Trade::shop || trade == content::Trade::healer));
  }
}

TEST_CASE("the beacon and the stairs are a few steps from the arrival in Lastlight") {
  const SetFloor town{Mode::descent, Place::lastlight};
  const CellSet near = core::reachable(town.floor.map.passable(), town.floor.arrival, 3);
  CHECK_FALSE((near.grown() & town.floor.map.cells_of(Terrain::cold_beacon)).empty());
  CHECK((near & town.floor.map.cells_of(Terrain::stairs_down)).size() == 2);
}

TEST_CASE("the Keeper has the ember") {
  const SetFloor hearth{Mode::descent, Place::hearth};
  REQUIRE(hearth.floor.actors.size() == 2);
  const Actor& keeper = hearth.floor.actors[1];
  CHECK(keeper.kind == content::Monster::keeper);
  CHECK(keeper.level == 25);
  CHECK(keeper.carries_ember);
  CHECK(std::none_of(
      hearth.requests.monsters.begin(), hearth.requests.monsters.end(),
      [](const MonsterRequest& guard) { return guard.kind == content::Monster::keeper; }));
}

TEST_CASE("the training yard's signs are met in order and cannot be walked round") {
  const SetFloor yard{Mode::tutorial, Place::training_yard};
  const Floor& floor = yard.floor;
  REQUIRE(floor.inscriptions.size() == content::count_of<content::Lesson>);
  REQUIRE(floor.exits.size() == 1);
  for (const Inscription& sign : floor.inscriptions) {
    CAPTURE(about(sign.phrase).text);
    const CellSet before =
        core::reachable(floor.map.passable() - CellSet::of(sign.at), floor.arrival);
    CHECK_FALSE(before.contains(floor.exits[0].at));
    CHECK((before & floor.map.cells_of(Terrain::inscription)).size() ==
          content::index(sign.phrase));
  }
}

TEST_CASE("a pedlar speaks the floor's language and sells its primer") {
  Floor floor;
  floor.id.place = Place::mines;
  core::Stream rolls{{}, "pedlar"};
  add_pedlar(floor, {5, 5}, 6, rolls);
  CHECK(floor.map[{5, 5}] == Terrain::resident);
  REQUIRE(floor.residents.size() == 1);
  CHECK(about(floor.residents[0].person).language == content::Language::delvish);
  CHECK(std::any_of(floor.wares.begin(), floor.wares.end(), [](const Ware& ware) {
    return ware.stack.kind == content::Item::delvish_primer;
  }));
  for (const Ware& ware : floor.wares) {
    CHECK(ware.stack.count > 0);
    CHECK(ware.stack.curse == content::Curse::none);
  }
  // One ware is a prize to save for.
  CHECK(std::ranges::count_if(
            floor.wares, [](const Ware& ware) { return ware.price != worth_of(ware.stack); }) == 1);
}

TEST_CASE("the arena's wares are new and dearer after each round") {
  SetFloor pit{Mode::arena, Place::arena};
  const auto prices_after = [&](int round) {
    stock_arena(pit.floor, {}, round);
    std::vector<int> prices;
    for (const Ware& ware : pit.floor.wares) {
      prices.push_back(ware.price);
    }
    std::sort(prices.begin(), prices.end());
    return prices;
  };
  const std::vector<int> first = prices_after(0);
  CHECK(prices_after(1) != first);
  CHECK(prices_after(9).back() > first.back());
  CHECK(prices_after(0) == first);
  CHECK(wares_sold_by(pit.floor, Person::nurse) == 3);
  CHECK(pit.floor.map.cells_of(Terrain::gong).size() == 1);
}

}  // namespace

}  // namespace gloam::rules

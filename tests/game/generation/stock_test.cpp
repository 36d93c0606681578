#include <catch2/catch.hpp>

#include <map>
#include <set>

#include "game/rules/generation/make_floor.hpp"
#include "game/tools/map/atlas.hpp"

namespace gloam::tools {
namespace {

using content::Mode;
using content::Monster;
using content::Role;
using rules::Floor;

/// Calls `visit` with each floor of the descent in so many worlds.
template <typename Visit>
void for_each_floor(std::uint8_t worlds, Visit visit) {
  for (std::uint8_t world = 0; world < worlds; ++world) {
    for (const Address& address : floors_of(Mode::descent)) {
      visit(rules::make_floor({world}, address.mode, address.id), world);
    }
  }
}

bool is_branch(const Floor& floor) { return about(floor.id.place).role == Role::branch; }

TEST_CASE("every kind of monster and item turns up") {
  std::set<Monster> monsters;
  std::set<content::Item> items{content::Item::ember, content::Item::lost_lantern};
  std::set<content::Artefact> artefacts;
  std::set<content::Rank> ranks;
  for_each_floor(30, [&](const Floor& floor, int) {
    for (rules::Handle handle = 1; handle < floor.actors.size(); ++handle) {
      monsters.insert(floor.actors[handle].kind);
      ranks.insert(floor.actors[handle].rank);
    }
    for (const rules::Loot& loot : floor.loot) {
      items.insert(loot.stack.kind);
      artefacts.insert(loot.stack.artefact);
    }
  });
  for (const Monster kind : content::all<Monster>) {
    INFO(about(kind).name);
    CHECK((about(kind).haunts.empty() || monsters.contains(kind)));
  }
  for (const content::Item kind : content::all<content::Item>) {
    INFO(about(kind).name);
    CHECK(items.contains(kind));
  }
  CHECK(artefacts.size() == content::count_of<content::Artefact>);
  CHECK(ranks.size() == content::count_of<content::Rank>);
}

TEST_CASE("a world has each unique once and each artefact at most once") {
  constexpr int worlds = 6;
  std::map<std::pair<int, Monster>, int> uniques;
  std::set<std::pair<int, content::Artefact>> artefacts;
  for_each_floor(worlds, [&](const Floor& floor, int world) {
    for (rules::Handle handle = 1; handle < floor.actors.size(); ++handle) {
      ++uniques[{world, floor.actors[handle].kind}];
    }
    for (const rules::Loot& loot : floor.loot) {
      if (loot.stack.artefact != content::Artefact::none) {
        CHECK(artefacts.insert({world, loot.stack.artefact}).second);
      }
    }
  });
  for (const Monster kind : content::all<Monster>) {
    for (int world = 0; world < worlds && about(kind).unique; ++world) {
      INFO(about(kind).name);
      CHECK(uniques[{world, kind}] == 1);
    }
  }
  CHECK(artefacts.size() / worlds >= 9);
  CHECK(artefacts.size() / worlds <= 15);
}

TEST_CASE("every branch floor has gear and gold, and its quota of oil and food") {
  for_each_floor(3, [](const Floor& floor, int) {
    std::map<content::Category, int> found;
    int gear = 0;
    for (const rules::Loot& loot : floor.loot) {
      ++found[loot.stack.category()];
      gear += is_gear(loot.stack.category()) ? 1 : 0;
    }
    if (is_branch(floor)) {
      const int depth = stage_of(Mode::descent, floor.id).depth;
      CHECK(found[content::Category::oil] >= depth % 2);
      CHECK(found[content::Category::food] >= (depth % 5 == 2 || depth % 5 == 4 ? 1 : 0));
      CHECK(found[content::Category::gold] >= 2);
      CHECK(gear >= 1);
    }
  });
}

TEST_CASE("many floors with a vault offer three gifts in it") {
  int vaults = 0;
  int offers = 0;
  for_each_floor(6, [&](const Floor& floor, int) {
    int gifts = 0;
    for (const rules::Loot& loot : floor.loot) {
      gifts += loot.is_choice != 0 && floor.vaults.contains(loot.at) ? 1 : 0;
    }
    CHECK((gifts == 0 || gifts == 3));
    vaults += is_branch(floor) && !floor.vaults.empty() ? 1 : 0;
    offers += gifts / 3;
  });
  CHECK(100 * offers / vaults == Approx(45).margin(15));
}

TEST_CASE("a zone is of the other branch and its monsters are deeper") {
  int zones = 0;
  int residents = 0;
  for_each_floor(4, [&](const Floor& floor, int) {
    const content::Stage& stage = stage_of(Mode::descent, floor.id);
    if (floor.zone.cells.empty()) {
      return;
    }
    ++zones;
    CHECK(floor.zone.of != floor.id.place);
    CHECK(stage.places.contains(floor.zone.of));
    CHECK(floor.zone.cells.contains(floor.zone.heart));
    for (const rules::Actor& actor : floor.actors) {
      residents += actor.is_of_zone && actor.level > stage.level ? 1 : 0;
      CHECK((!actor.is_of_zone || actor.level <= stage.level + 2));
    }
  });
  CHECK(zones >= 20);
  CHECK(zones <= 55);
  CHECK(residents >= 2 * zones);
}

TEST_CASE("a sprint scales the monsters of each tier to its own levels") {
  for (const auto [mode, id] : floors_of(Mode::sprint)) {
    const Floor floor = rules::make_floor({5}, mode, id);
    const int level = stage_of(mode, id).level;
    CHECK(floor.actors.size() > 5);
    for (rules::Handle handle = 1; handle < floor.actors.size(); ++handle) {
      const rules::Actor& monster = floor.actors[handle];
      CHECK(about(monster.kind).unique == monster.carries_ember);
      CHECK((!monster.carries_ember || monster.level == level + 2));
      if (!floor.vaults.contains(monster.at) && id.place != content::Place::dreaming_house) {
        CHECK(monster.level <= level + 2);
      }
    }
  }
}

TEST_CASE("the waves of the arena rise to a unique") {
  const auto world = static_cast<std::uint8_t>(GENERATE(range(0, 10)));
  std::vector<int> bulk;
  for (int round = 1; round <= 10; ++round) {
    const auto wave = rules::make_wave({world}, round);
    REQUIRE(wave.size() >= 2);
    CHECK(about(wave[0].kind).unique == (round == 10));
    bulk.push_back(0);
    for (const rules::Actor& monster : wave) {
      bulk.back() += monster.stamina + monster.health;
      CHECK(monster[content::Attribute::aquatic] == 0);
      CHECK(monster.level <= round + 3);
    }
  }
  CHECK(bulk[0] < bulk[4]);
  CHECK(bulk[4] < bulk[9]);
}

}  // namespace

}  // namespace gloam::tools

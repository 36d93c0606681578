#include <catch2/catch.hpp>
#include <rapidcheck.h>
#include <rapidcheck/catch.h>

#include <set>

#include "game/core/paths/flood.hpp"
#include "game/rules/actions/stairs.hpp"
#include "game/rules/generation/make_floor.hpp"
#include "game/rules/turns/play.hpp"

namespace gloam::rules {
namespace {

using content::Place;

void check_floor(const Floor& floor) {
  const CellSet& passable = floor.map.passable();
  RC_ASSERT(core::reachable(passable, floor.arrival) == passable);
  RC_ASSERT((passable - CellSet::box({1, 1}, {62, 30})).empty());
  RC_ASSERT(passable.contains(floor.goal));
  RC_ASSERT(!core::reachable(passable, floor.arrival, 10).contains(floor.goal));
  for (Handle handle = 1; handle < floor.actors.size(); ++handle) {
    const Point at = floor.actors[handle].at;
    RC_ASSERT(floor.map.is_open(at));
    RC_ASSERT(floor.actor_at(at).value() == handle);
    RC_ASSERT(steps_between(at, floor.arrival) > 4);
  }
  for (const Loot& loot : floor.loot) {
    RC_ASSERT(floor.map.is_open(loot.at));
  }
}

/// Leaves out the player, and what they have seen.
core::Secret digest_as_made(const Floor& floor) {
  core::Hasher hasher;
  hasher.add(floor.map.terrain());
  for (Handle handle = 1; handle < floor.actors.size(); ++handle) {
    hasher.add(floor.actors[handle].at, floor.actors[handle].kind, floor.actors[handle].level);
  }
  for (const Loot& loot : floor.loot) {
    hasher.add(loot.at, loot.stack);
  }
  return hasher.digest();
}

TEST_CASE("every floor is connected and has no monster near the arrival") {
  rc::prop("floors", [](const core::Secret& key) {
    for (int place = 0; place < content::count_of<Place>; ++place) {
      check_floor(make_floor(key, static_cast<Place>(place)));
    }
  });
}

TEST_CASE("floors are the same for every background and route") {
  const core::Secret world_key{7};
  const int background = GENERATE(range(0, content::count_of<content::Background>));
  World world(content::Mode::sprint, world_key, {static_cast<std::uint8_t>(background)});
  begin(world, static_cast<content::Background>(background));
  for (int depth = 2; depth <= 5; ++depth) {
    for (int detour = 0; detour < background; ++detour) {
      play(world, {});
      enter_depth(world, 1);
      enter_depth(world, depth - 1);
    }
    enter_depth(world, depth);
    const Place place = about(world.mode).places[depth - 1];
    CHECK(digest_as_made(world.floor) == digest_as_made(make_floor(world_key, place)));
    CHECK(digest_as_made(world.floor) != digest_as_made(make_floor({8}, place)));
  }
}

TEST_CASE("every kind of monster and item turns up") {
  std::set<content::Monster> monsters;
  std::set<content::Item> items{content::Item::ember};
  for (int index = 0; index < 150; ++index) {
    const Floor floor = make_floor({static_cast<std::uint8_t>(index)},
                                   static_cast<Place>(index % content::count_of<Place>));
    for (Handle handle = 1; handle < floor.actors.size(); ++handle) {
      monsters.insert(floor.actors[handle].kind);
    }
    for (const Loot& loot : floor.loot) {
      items.insert(loot.stack.kind);
    }
  }
  CHECK(monsters.size() == content::count_of<content::Monster>);
  CHECK(items.size() == content::count_of<content::Item>);
}

TEST_CASE("the looks of unknown items come from the action key") {
  const auto looks = [](std::uint8_t world_key, std::uint8_t action_key) {
    return World(content::Mode::sprint, {world_key}, {action_key}).hero.looks;
  };
  CHECK(looks(1, 1) == looks(2, 1));
  CHECK(looks(1, 1) != looks(1, 2));
}

}  // namespace
}  // namespace gloam::rules

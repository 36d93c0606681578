#include "game/rules/terrain/collapse.hpp"

#include "game/core/paths/flood.hpp"
#include "game/core/random/pick.hpp"
#include "game/rules/combat/harm.hpp"

namespace gloam::rules {
namespace {

constexpr int head_start_turns = 14;
constexpr int turns_between_falls = 4;

void bury(World& world, const CellSet& cells, int percent) {
  (cells & world.floor().map.ground()).for_each([&](Point cell) {
    world.change_terrain(cell, Terrain::rubble);
  });
  for (Handle handle = 0; handle < world.floor().actors.size(); ++handle) {
    if (cells.contains(world.actor(handle).at)) {
      hurt_by_peril(world, handle, Peril::rockfall, percent);
    }
  }
}

void loosen_stones(World& world) {
  constexpr int stones = 4;
  CellSet near = core::reachable(world.floor().map.passable(), world.player().at, 3);
  for (int stone = 0; stone < stones && !near.empty(); ++stone) {
    const Point cell = pick_cell(near, world.terrain_rolls);
    world.floor().falling.insert(cell);
    near.erase(cell);
  }
}

void rouse_sleepers(World& world) {
  for (Handle handle = world.party_size(); handle < world.floor().actors.size(); ++handle) {
    Actor& monster = world.actor(handle);
    if (monster.is_alive() && monster.awareness == Awareness::asleep) {
      monster.awareness = Awareness::wandering;
      world.scheduler().schedule(handle, ticks_per_turn);
    }
  }
}

}  // namespace

void advance_collapse(World& world) {
  Floor& floor = world.floor();
  const int turn = floor.turns_spent;
  // Two turns pass between the mark and the fall, so that even the slowed can step aside.
  if (turn % turns_between_falls == 1) {
    as_each(world, world.members_here(), [&] { loosen_stones(world); });
  } else if (turn % turns_between_falls == 3) {
    bury(world, floor.falling, 14);
    floor.falling = {};
  }
  if (turn == head_start_turns) {
    floor.surge = CellSet::of(floor.arrival);
    as_each(world, world.members_here(),
            [&] { world.report({.kind = EventKind::collapse_began}); });
    rouse_sleepers(world);
  } else if (turn > head_start_turns && turn % 2 == 0) {
    core::spread(floor.surge, floor.map.passable());
  }
  // The damage grows, so that no regeneration can outlast it.
  bury(world, floor.surge, 3 + turn / 200);
}

}  // namespace gloam::rules

#include "game/rules/terrain/elements.hpp"

#include "game/core/paths/flood.hpp"
#include "game/rules/character/merit.hpp"
#include "game/rules/combat/statuses.hpp"
#include "game/rules/terrain/zones.hpp"

namespace gloam::rules {
namespace {

void melt(World& world, Point cell) {
  const Map& map = world.floor().map;
  bool is_by_the_shore = false;
  for (const Point direction : core::directions) {
    const Point beside = cell + direction;
    is_by_the_shore |= map[beside] != Terrain::ice && !map.water().contains(beside);
  }
  world.change_terrain(cell, is_by_the_shore ? Terrain::shallow_water : Terrain::deep_water);
}

void freeze(World& world, Point cell) {
  const Terrain terrain = world.floor().map[cell];
  if (terrain == Terrain::fire || terrain == Terrain::lava) {
    world.change_terrain(cell, Terrain::ash);
  } else if (terrain == Terrain::shallow_water || terrain == Terrain::deep_water) {
    const auto swimmer = world.floor().actor_at(cell);
    if (!swimmer || world.actor(*swimmer)[Attribute::aquatic] <= 0) {
      world.change_terrain(cell, Terrain::ice);
    }
  }
}

void afflict_all_in(World& world, const CellSet& cells, Status status, int turns) {
  for (Handle handle = 0; handle < world.floor().actors.size(); ++handle) {
    if (cells.contains(world.actor(handle).at)) {
      give_status(world, handle, status, turns);
    }
  }
}

void release_water(World& world, Point breach) {
  constexpr int turns_of_flood = 8;
  Floor& floor = world.floor();
  const CellSet released = core::reachable(floor.map.cells_of(Terrain::pent_water), breach);
  if (released.size() == 1) {
    return;
  }
  released.for_each([&](Point cell) { world.change_terrain(cell, Terrain::deep_water); });
  world.change_terrain(released.nth(released.size() / 2), Terrain::spring);
  if (world.place().role != content::Role::ascent) {
    floor.surge = released;
    floor.flood_turns = turns_of_flood;
  }
  world.report({.kind = EventKind::flood_began});
}

}  // namespace

void ignite(World& world, Point cell) {
  if (world.floor().map.fires().empty() && world.senses().in_line.contains(cell)) {
    world.report({.kind = EventKind::fire_began});
  }
  world.change_terrain(cell, Terrain::fire);
}

void strike_terrain(World& world, const CellSet& cells, content::DamageType type) {
  (cells & CellSet::interior()).for_each([&](Point cell) {
    const Terrain terrain = world.floor().map[cell];
    if (type == content::DamageType::frost) {
      freeze(world, cell);
    } else if (type != content::DamageType::fire) {
      return;
    } else if (terrain == Terrain::ice) {
      melt(world, cell);
    } else if (terrain == Terrain::cold_brazier) {
      world.change_terrain(cell, Terrain::brazier);
    } else if (about(terrain).tinder > 0) {
      ignite(world, cell);
    }
  });
}

void put_out_flames(World& world, const CellSet& cells) {
  constexpr int dark_turns = 12;
  cells.for_each([&](Point cell) {
    const Terrain terrain = world.floor().map[cell];
    if (terrain == Terrain::fire || terrain == Terrain::embers) {
      world.change_terrain(cell, Terrain::ash);
    } else if (terrain == Terrain::brazier) {
      world.change_terrain(cell, Terrain::cold_brazier);
      // Lighting again what was lit when it was found earns nothing.
      world.floor().once_lit.insert(cell);
    }
  });
  afflict_all_in(world, cells, Status::doused, dark_turns);
}

void soak(World& world, const CellSet& cells) {
  constexpr int wet_turns = 8;
  afflict_all_in(world, cells, Status::wet, wet_turns);
  put_out_flames(world, cells);
  (cells & world.floor().map.gaps() & world.floor().map.glows()).for_each([&](Point lava) {
    world.change_terrain(lava, Terrain::ash);
  });
}

void light_brazier(World& world, Point cell) {
  Floor& floor = world.floor();
  world.change_terrain(cell, Terrain::brazier);
  world.report({.kind = EventKind::lit_brazier});
  if (!floor.once_lit.contains(cell)) {
    floor.once_lit.insert(cell);
    ++world.hero().deeds.braziers_lit;
    world.hero().oil += world.player()[Attribute::brazier_oil];
    advance_bounties(world, BountyGoal::light_braziers);
    if (floor.zone.cells.grown().contains(cell)) {
      shrink_zone(world);
    }
  }
}

void dig_out(World& world, Point cell) {
  const Terrain before = world.floor().map[cell];
  world.change_terrain(cell, before == Terrain::tree ? Terrain::grass : Terrain::floor);
  release_water(world, cell);
}

void spread_fire(World& world, const CellSet& within) {
  constexpr int burning_out_percent = 22;
  const Map& map = world.floor().map;
  if (map.fires().empty()) {
    return;
  }
  const CellSet burning = map.fires();
  ((burning.grown() - burning) & CellSet::interior() & within).for_each([&](Point cell) {
    const int tinder = about(map[cell]).tinder;
    if (map[cell] == Terrain::ice) {
      melt(world, cell);
    } else if (tinder > 0 && world.terrain_rolls.percent(tinder)) {
      ignite(world, cell);
    }
  });
  (burning & within).for_each([&](Point cell) {
    if (world.terrain_rolls.percent(burning_out_percent)) {
      world.change_terrain(cell, Terrain::ash);
    }
  });
}

void spread_flood(World& world, const CellSet& within) {
  constexpr int shallow_turns = 5;
  Floor& floor = world.floor();
  if (floor.flood_turns == 0 || floor.surge.empty() || !within.contains(floor.surge.nth(0))) {
    return;
  }
  const CellSet before = floor.surge;
  const CellSet lava = floor.map.gaps() & floor.map.glows();
  core::spread(floor.surge, (floor.map.passable() - floor.map.shut_doors()) | lava);
  const CellSet front = floor.surge - before;
  const Terrain water =
      floor.flood_turns-- > shallow_turns ? Terrain::deep_water : Terrain::shallow_water;
  soak(world, front);
  (front & floor.map.ground()).for_each([&](Point cell) { world.change_terrain(cell, water); });
  afflict_all_in(world, front, Status::slowed, 4);
}

}  // namespace gloam::rules

#include "game/tools/map/flaws.hpp"

#include <algorithm>

#include "game/content/places/recipe.hpp"
#include "game/core/paths/flood.hpp"
#include "game/rules/terrain/elements.hpp"

namespace gloam::tools {
namespace {

using content::Role;
using content::Terrain;
using core::CellSet;
using core::Point;
using rules::Floor;
using rules::Way;
using Flaw = std::optional<std::string_view>;

bool is_generated(const Floor& floor) { return recipe_for(floor.id.place) != nullptr; }

Flaw flaw_in_border(const Floor& floor) {
  Flaw flaw;
  (~CellSet::interior()).for_each([&](Point cell) {
    const content::TerrainKind& kind = about(floor.map[cell]);
    if (!kind.opaque || kind.diggable || kind.is_passable()) {
      flaw = "the border has a gap";
    }
  });
  return flaw;
}

Flaw flaw_in_routes(const Floor& floor) {
  const CellSet ways = floor.map.passable() - floor.map.hazards();
  const CellSet reached = core::reachable(ways, floor.arrival);
  if (!ways.contains(floor.arrival)) {
    return "the arrival is blocked";
  }
  for (const rules::Exit& exit : floor.exits) {
    if (!reached.contains(exit.at)) {
      return "an exit cannot be reached";
    }
  }
  const CellSet to_meet =
      floor.map.cells_of(Terrain::resident) | floor.map.cells_of(Terrain::altar);
  if (!(to_meet - floor.vaults - reached.grown()).empty()) {
    return "a resident or an altar cannot be reached";
  }
  for (const rules::Actor& actor : floor.actors) {
    if (actor.carries_ember && !reached.contains(actor.at)) {
      return "the ember cannot be reached";
    }
  }
  return std::nullopt;
}

Flaw flaw_in_exits(const Floor& floor, content::Mode mode) {
  const bool is_ascent = about(floor.id.place).role == Role::ascent;
  auto expected = floors_after(mode, floor.id);
  if (about(floor.id.place).role == Role::yard) {
    expected = {floor.id};  // its stairs end the game
  }
  int onward = 0;
  for (const rules::Exit& exit : floor.exits) {
    const Terrain terrain = floor.map[exit.at];
    if (terrain != Terrain::stairs_up && terrain != Terrain::stairs_down &&
        terrain != Terrain::portal) {
      return "an exit has no stairs or portal";
    }
    if (exit.way == Way::onward && (onward == expected.size() || exit.to != expected[onward++])) {
      return "an exit leads to the wrong floor";
    }
    if (is_ascent &&
        (core::reachable(floor.map.passable(), floor.arrival, 54).contains(exit.at) ||
         !core::reachable(floor.map.passable(), floor.arrival, 95).contains(exit.at))) {
      return "the run to the stairs is too short or too long";
    }
  }
  if (onward != expected.size()) {
    return "an onward exit is missing";
  }
  if ((expected.empty() || is_ascent) && !floor.map.cells_of(Terrain::chasm).empty()) {
    return "a chasm has no floor below it";
  }
  return std::nullopt;
}

Flaw flaw_in_terrain(const Floor& floor) {
  const rules::Map& map = floor.map;
  const content::PlaceKind& place = about(floor.id.place);
  if (!is_generated(floor)) {
    return std::nullopt;
  }
  if (!(map.passable() - floor.vaults - core::reachable(map.passable(), floor.arrival)).empty()) {
    return "a part of the floor is cut off";
  }
  if (place.thick_dark && !(map.glows() | map.fixtures()).empty()) {
    return "there is a fixed light in thick dark";
  }
  if (place.role == Role::branch &&
      (core::reachable(map.passable() - map.hazards(), floor.arrival) & map.water()).empty()) {
    return "there is nothing to drink";
  }
  return std::nullopt;
}

Flaw flaw_in_monsters(const Floor& floor, content::Mode mode) {
  constexpr int most_monsters = 44;
  const int calm_steps = is_generated(floor) ? 7 : 1;
  int embers = 0;
  for (rules::Handle handle = 1; handle < floor.actors.size(); ++handle) {
    const rules::Actor& monster = floor.actors[handle];
    const bool is_aquatic = monster[content::Attribute::aquatic] > 0;
    if (!floor.map.is_open(monster.at) || floor.actor_at(monster.at) != handle) {
      return "a monster has no room";
    }
    if (is_aquatic ? !floor.map.water().contains(monster.at)
                   : floor.map.hazards().contains(monster.at)) {
      return "a monster is out of its element";
    }
    if (monster.side == rules::Side::dungeon &&
        steps_between(monster.at, floor.arrival) <= calm_steps) {
      return "a monster is near the arrival";
    }
    embers += monster.carries_ember ? 1 : 0;
  }
  const bool is_ember_floor =
      floor.id.stage == about(mode).ember_stage && about(floor.id.place).role != Role::delve;
  if (embers != (is_ember_floor ? 1 : 0)) {
    return "the ember is missing, or is where it should not be";
  }
  return floor.actors.size() - 1 > most_monsters ? Flaw("there are too many monsters")
                                                 : std::nullopt;
}

Flaw flaw_in_things(const Floor& floor) {
  for (const rules::Loot& loot : floor.loot) {
    if (!floor.map.passable().contains(loot.at) || loot.stack.count == 0) {
      return "loot is buried or empty";
    }
  }
  // These would differ if a discarded attempt had left something behind.
  const auto match = [&](const auto& list, Terrain terrain) {
    CellSet listed;
    for (const auto& entry : list) {
      listed.insert(entry.at);
    }
    return listed == floor.map.cells_of(terrain);
  };
  if (!match(floor.inscriptions, Terrain::inscription) ||
      !match(floor.residents, Terrain::resident)) {
    return "the inscriptions or residents do not match the terrain";
  }
  return std::nullopt;
}

}  // namespace

std::optional<std::string_view> find_flaw(const Floor& floor, content::Mode mode) {
  if (const Flaw flaw = flaw_in_border(floor)) {
    return flaw;  // the other checks use flood fills, which need the border
  }
  for (const Flaw flaw : {flaw_in_routes(floor), flaw_in_exits(floor, mode), flaw_in_terrain(floor),
                          flaw_in_monsters(floor, mode), flaw_in_things(floor)}) {
    if (flaw) {
      return flaw;
    }
  }
  return std::nullopt;
}

rules::Map ruin(const Floor& floor, content::Mode mode) {
  rules::World world(mode, {}, {});
  world.floor() = floor;
  world.floor().actors = {rules::Actor{}};  // only the terrain is being tested
  const rules::Map& map = world.floor().map;
  rules::strike_terrain(world, CellSet::interior(), content::DamageType::fire);
  while (!map.fires().empty()) {
    rules::spread_fire(world, ~core::CellSet{});
  }
  map.cells_of(Terrain::weeping_wall).for_each([&](Point cell) {
    rules::dig_out(world, cell);
    while (world.floor().flood_turns > 0) {
      rules::spread_flood(world, ~core::CellSet{});
    }
  });
  return map;
}

std::optional<std::string_view> find_flaw_in_change(const Floor& floor, const rules::Map& changed) {
  const CellSet before = core::reachable(floor.map.passable(), floor.arrival);
  if (!(before - core::reachable(changed.passable(), floor.arrival)).empty()) {
    return "a part of the floor is cut off";
  }
  for (const rules::Exit& exit : floor.exits) {
    if (changed[exit.at] != floor.map[exit.at]) {
      return "an exit is destroyed";
    }
  }
  return std::nullopt;
}

}  // namespace gloam::tools

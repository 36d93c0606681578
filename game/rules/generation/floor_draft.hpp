#pragma once

#include <vector>

#include "game/rules/generation/floor_spec.hpp"
#include "game/rules/generation/set_pieces/set_pieces.hpp"
#include "game/rules/generation/shapes.hpp"

namespace gloam::rules::generation {

/// No monster starts within this many steps of the arrival.
inline constexpr int calm_steps = 7;

/// One attempt at a floor. All that it makes is in here, so a failed one leaves nothing behind.
struct FloorDraft {
  const FloorSpec& order;
  Floor floor;
  /// What the layout fills. Tunnels and dams may lie outside it.
  Box bounds;
  /// These cells are not dug or dressed, and no route uses them: vaults, dams and springs.
  CellSet reserved;
  /// This ground stays as it is: exits, vaults' approaches, and what a drawing has asked for.
  CellSet kept;
  /// The rooms that have not yet been given a centrepiece.
  std::vector<Box> rooms;
  std::vector<MonsterRequest> monsters;
  std::vector<LootRequest> loot;
  CellSet traps;
  /// The far end: the stairs, the Keeper or a delve's hoard.
  Point goal;
  bool has_great_vault = false;

  /// Where a layout may dig.
  CellSet site() const { return bounds.cells() - reserved.grown(); }
  /// Where routes run. All of it is kept connected.
  CellSet walkable() const { return floor.map.passable() - floor.map.hazards() - reserved; }
  /// Ground that may be covered.
  CellSet bare() const { return (floor.map.ground() & walkable()) - kept; }
  /// Bare ground with a way all round it, so that nothing put there can bar a route.
  CellSet clearings() const { return inner(walkable() - floor.map.shut_doors()) & bare(); }
  CellSet rock() const {
    return (floor.map.cells_of(Terrain::wall) & CellSet::interior()) - reserved;
  }

  void dig(const CellSet& cells) { floor.map.fill(cells, Terrain::floor); }
  void put(Point cell, Terrain terrain);
  void add_requests(const Requests& requests);
};

}  // namespace gloam::rules::generation

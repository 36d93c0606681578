#pragma once

#include "game/content/vaults/vault.hpp"
#include "game/core/random/stream.hpp"
#include "game/rules/state/floor.hpp"

namespace gloam::rules {

/// Orientations count from 0. Bit 0 mirrors left and right, bit 1 mirrors top and bottom, and bit 2
/// swaps the axes.
inline constexpr int orientations = 8;

struct Placement {
  Point top_left;
  int orientation = 0;
};

/// One monster, without its group or escort. Its cell is open.
struct MonsterRequest {
  Point at;
  /// Levels added to the floor's.
  int deeper = 0;
  /// If this is empty, any kind that belongs at the deeper level is chosen.
  std::optional<content::Monster> kind;
  /// Asleep or wandering.
  Awareness awareness = Awareness::asleep;
};

struct LootRequest {
  Point at;
  int deeper = 0;
  std::optional<content::Item> kind;
};

/// A cell in a drawing's outline. `at + outward` is the cell outside it.
struct Entrance {
  Point at;
  Point outward;
};

using Entrances = core::FixedList<Entrance, 16>;

/// What a drawing leaves for the floor's maker to do.
struct Requests {
  core::FixedList<MonsterRequest, 32> monsters;
  core::FixedList<LootRequest, 32> loot;
  /// These cells are still plain floor. The floor's maker chooses the kinds of trap.
  CellSet traps;
  /// Every entrance is to be connected. A vault's are open already. A room's are left as wall, and
  /// the maker opens those that it uses.
  Entrances entrances;
  /// All that was drawn, walls included.
  CellSet cells;
  /// Passable cells that are meant to be reached only by digging, or by bridging a gap.
  CellSet sealed;
};

/// Returns width and height.
Point size_of(const content::Drawing& drawing, int orientation);

/// Returns where the drawing's entrances would be. The placement may lie off the grid.
Entrances entrances_of(const content::Drawing& drawing, Placement placement);

/// Draws a vault or a room, which must lie on the grid, and writes its inscriptions in the language
/// of `floor.id.place`. A vault's cells are added to `floor.vaults`.
Requests stamp(Floor& floor, const content::Drawing& drawing, Placement placement,
               core::Stream& rolls);

/// Builds a place that has a content::fixed_floor on a new Floor: its id, terrain, arrival, exits,
/// residents, wares and inscriptions, and the Keeper with the ember. There are no entrances.
Requests build_fixed_floor(Floor& floor, content::Mode mode, FloorId id, core::Stream& rolls);

/// Adds the pedlar who speaks the language of `floor.id.place`, with wares of about this level.
/// The cell becomes solid.
void add_pedlar(Floor& floor, Point at, int level, core::Stream& rolls);

}  // namespace gloam::rules

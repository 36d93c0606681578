#include "game/rules/state/map.hpp"

namespace gloam::rules {

Map::Map() { sets_[opaque_set] = ~CellSet{}; }

std::array<bool, Map::set_count> Map::sets_holding(Terrain terrain) {
  using content::Footing;
  const content::TerrainKind& kind = about(terrain);
  return {kind.is_passable(),
          kind.opaque,
          kind.footing == Footing::gap,
          kind.hazard,
          kind.footing == Footing::ground,
          kind.footing == Footing::water,
          terrain == Terrain::fire,
          terrain == Terrain::shut_door,
          kind.light_radius == 1,
          kind.light_radius > 1};
}

void Map::set(Point cell, Terrain terrain) {
  terrain_[cell] = terrain;
  const auto holding = sets_holding(terrain);
  for (int set = 0; set < set_count; ++set) {
    sets_[set].set(cell, holding[set]);
  }
}

void Map::fill(const CellSet& cells, Terrain terrain) {
  cells.for_each([&](Point cell) { terrain_[cell] = terrain; });
  const auto holding = sets_holding(terrain);
  for (int set = 0; set < set_count; ++set) {
    sets_[set] = holding[set] ? sets_[set] | cells : sets_[set] - cells;
  }
}

CellSet Map::cells_of(Terrain terrain) const {
  CellSet cells;
  for (int y = 0; y < core::grid_height; ++y) {
    for (int x = 0; x < core::grid_width; ++x) {
      cells.row(y) |= CellSet::Row{terrain_[{x, y}] == terrain} << x;
    }
  }
  return cells;
}

}  // namespace gloam::rules

#include "game/rules/state/map.hpp"

namespace gloam::rules {

void Map::set(Point cell, Terrain terrain) {
  const content::TerrainKind& kind = about(terrain);
  terrain_[cell] = terrain;
  passable_.set(cell, kind.passable);
  opaque_.set(cell, kind.opaque);
  fixtures_.set(cell, kind.light_radius > 0);
}

void Map::fill(const CellSet& cells, Terrain terrain) {
  const content::TerrainKind& kind = about(terrain);
  cells.for_each([&](Point cell) { terrain_[cell] = terrain; });
  passable_ = kind.passable ? passable_ | cells : passable_ - cells;
  opaque_ = kind.opaque ? opaque_ | cells : opaque_ - cells;
  fixtures_ = kind.light_radius > 0 ? fixtures_ | cells : fixtures_ - cells;
}

}  // namespace gloam::rules

#pragma once

#include "game/content/places/terrain.hpp"
#include "game/core/geometry/cell_set.hpp"

namespace gloam::rules {

using content::Terrain;
using core::CellSet;
using core::Point;

/// A floor's terrain, with the sets that follow from it. It starts as solid wall.
class Map {
 public:
  Terrain operator[](Point cell) const { return terrain_[cell]; }
  void set(Point cell, Terrain terrain);
  void fill(const CellSet& cells, Terrain terrain);

  const core::Grid<Terrain>& terrain() const { return terrain_; }
  /// Shut doors count.
  const CellSet& passable() const { return passable_; }
  const CellSet& opaque() const { return opaque_; }
  /// The cells that shed light.
  const CellSet& fixtures() const { return fixtures_; }
  /// Whether a creature could stand there.
  bool is_open(Point cell) const { return passable_.contains(cell) && !opaque_.contains(cell); }

 private:
  core::Grid<Terrain> terrain_;
  CellSet passable_;
  CellSet opaque_ = ~CellSet{};
  CellSet fixtures_;
};

}  // namespace gloam::rules

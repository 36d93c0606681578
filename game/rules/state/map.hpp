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
  Map();

  Terrain operator[](Point cell) const { return terrain_[cell]; }
  void set(Point cell, Terrain terrain);
  void fill(const CellSet& cells, Terrain terrain);

  const core::Grid<Terrain>& terrain() const { return terrain_; }
  /// This scans the whole floor, so do not call it on every turn.
  CellSet cells_of(Terrain terrain) const;

  /// Shut doors, tall grass and hazards count as passable.
  const CellSet& passable() const { return sets_[passable_set]; }
  const CellSet& opaque() const { return sets_[opaque_set]; }
  /// Chasms and lava.
  const CellSet& gaps() const { return sets_[gap_set]; }
  const CellSet& hazards() const { return sets_[hazard_set]; }
  /// What fire, floods, zones and spells may cover.
  const CellSet& ground() const { return sets_[ground_set]; }
  const CellSet& water() const { return sets_[water_set]; }
  const CellSet& fires() const { return sets_[fire_set]; }
  const CellSet& shut_doors() const { return sets_[door_set]; }
  /// The cells that light their neighbours, and those that light further.
  const CellSet& glows() const { return sets_[glow_set]; }
  const CellSet& fixtures() const { return sets_[fixture_set]; }

  /// Whether a creature could be put there.
  bool is_open(Point cell) const { return passable().contains(cell) && !opaque().contains(cell); }

 private:
  enum Set {
    passable_set,
    opaque_set,
    gap_set,
    hazard_set,
    ground_set,
    water_set,
    fire_set,
    door_set,
    glow_set,
    fixture_set,
    set_count
  };

  static std::array<bool, set_count> sets_holding(Terrain terrain);

  core::Grid<Terrain> terrain_;
  std::array<CellSet, set_count> sets_;
};

}  // namespace gloam::rules

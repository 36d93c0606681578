#pragma once

#include <cstdint>
#include <optional>

#include "game/core/geometry/cell_set.hpp"

namespace gloam::core {

/// Walking distances from one cell, worked out only as far as somebody asks.
class DistanceMap {
 public:
  static constexpr int horizon = 24;
  /// The distance of cells past the horizon, and of those that cannot be reached.
  static constexpr int far = horizon + 1;

  /// `passable` must outlive the map.
  DistanceMap(const CellSet& passable, Point source) : passable_(passable), source_(source) {}

  Point source() const { return source_; }
  int steps_to(Point cell);

 private:
  struct Measured {
    CellSet reached;
    Grid<std::uint8_t> steps;
    int radius = 0;
  };

  void measure_next_ring();

  const CellSet& passable_;
  Point source_;
  std::optional<Measured> measured_;
};

}  // namespace gloam::core

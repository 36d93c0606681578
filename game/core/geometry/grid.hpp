#pragma once

#include <array>

#include "game/core/geometry/point.hpp"

namespace gloam::core {

/// A row of a CellSet is one machine word, which is what makes floods and light cheap.
inline constexpr int grid_width = 64;
inline constexpr int grid_height = 32;

constexpr bool on_grid(Point cell) {
  return cell.x >= 0 && cell.y >= 0 && cell.x < grid_width && cell.y < grid_height;
}

/// The border is always solid, so every neighbour of such a cell is on the grid.
constexpr bool inside_border(Point cell) {
  return cell.x > 0 && cell.y > 0 && cell.x < grid_width - 1 && cell.y < grid_height - 1;
}

template <typename Value>
class Grid {
 public:
  Value& operator[](Point cell) { return values_[cell.y * grid_width + cell.x]; }
  const Value& operator[](Point cell) const { return values_[cell.y * grid_width + cell.x]; }
  bool operator==(const Grid&) const = default;

 private:
  std::array<Value, grid_width * grid_height> values_{};
};

}  // namespace gloam::core

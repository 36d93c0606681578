#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "game/core/geometry/grid.hpp"

namespace gloam::core {

/// A set of the grid's cells, one bit each.
class CellSet {
 public:
  using Row = std::uint64_t;

  static CellSet of(Point cell);
  /// Both corners are included, and must be on the grid.
  static CellSet box(Point top_left, Point bottom_right);
  /// Returns every cell but those of the border.
  static CellSet interior() { return box({1, 1}, {grid_width - 2, grid_height - 2}); }
  /// Returns the cells for which within_disc holds.
  static CellSet disc(Point centre, int radius);

  /// Returns a row with the bits from `first` to `last` set, both included.
  static constexpr Row span(int first, int last) {
    return (~Row{0} >> (grid_width - 1 - last)) & (~Row{0} << first);
  }

  bool contains(Point cell) const { return ((rows_[cell.y] >> cell.x) & 1U) != 0; }
  void insert(Point cell) { rows_[cell.y] |= Row{1} << cell.x; }
  void erase(Point cell) { rows_[cell.y] &= ~(Row{1} << cell.x); }
  void set(Point cell, bool present) { present ? insert(cell) : erase(cell); }
  Row row(int y) const { return rows_[y]; }
  Row& row(int y) { return rows_[y]; }

  bool empty() const;
  int size() const;
  /// Cells are counted in reading order. `index` must be less than size().
  Point nth(int index) const;
  /// Returns these cells and their eight neighbours.
  CellSet grown() const;

  /// Visits the cells in reading order.
  template <typename Visit>
  void for_each(Visit visit) const {
    for (int y = 0; y < grid_height; ++y) {
      for (Row rest = rows_[y]; rest != 0; rest &= rest - 1) {
        visit(Point{std::countr_zero(rest), y});
      }
    }
  }

  CellSet operator|(const CellSet& other) const {
    return combined(other, [](Row a, Row b) { return a | b; });
  }
  CellSet operator&(const CellSet& other) const {
    return combined(other, [](Row a, Row b) { return a & b; });
  }
  CellSet operator-(const CellSet& other) const {
    return combined(other, [](Row a, Row b) { return a & ~b; });
  }
  CellSet operator~() const {
    return combined(*this, [](Row a, Row) { return ~a; });
  }
  CellSet& operator|=(const CellSet& other) { return *this = *this | other; }
  CellSet& operator&=(const CellSet& other) { return *this = *this & other; }
  CellSet& operator-=(const CellSet& other) { return *this = *this - other; }
  bool operator==(const CellSet&) const = default;

 private:
  template <typename Combine>
  CellSet combined(const CellSet& other, Combine combine) const {
    CellSet result = *this;
    for (int y = 0; y < grid_height; ++y) {
      result.rows_[y] = combine(result.rows_[y], other.rows_[y]);
    }
    return result;
  }

  std::array<Row, grid_height> rows_{};
};

/// Returns a row's cells and those to their left and right.
constexpr CellSet::Row widened(CellSet::Row row) { return row | (row << 1U) | (row >> 1U); }

}  // namespace gloam::core

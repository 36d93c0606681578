#include "game/core/geometry/cell_set.hpp"

#include <algorithm>

namespace gloam::core {

CellSet CellSet::of(Point cell) {
  CellSet result;
  result.insert(cell);
  return result;
}

CellSet CellSet::box(Point top_left, Point bottom_right) {
  CellSet result;
  for (int y = top_left.y; y <= bottom_right.y; ++y) {
    result.rows_[y] = span(top_left.x, bottom_right.x);
  }
  return result;
}

CellSet CellSet::disc(Point centre, int radius) {
  CellSet result;
  int half_width = radius;
  for (int rise = 0; rise <= radius; ++rise) {
    while (!within_disc({}, radius, {half_width, rise})) {
      --half_width;
    }
    const Row row =
        span(std::max(centre.x - half_width, 0), std::min(centre.x + half_width, grid_width - 1));
    if (centre.y - rise >= 0) {
      result.rows_[centre.y - rise] = row;
    }
    if (centre.y + rise < grid_height) {
      result.rows_[centre.y + rise] = row;
    }
  }
  return result;
}

bool CellSet::empty() const {
  Row any = 0;
  for (const Row row : rows_) {
    any |= row;
  }
  return any == 0;
}

int CellSet::size() const {
  int count = 0;
  for (const Row row : rows_) {
    count += std::popcount(row);
  }
  return count;
}

Point CellSet::nth(int index) const {
  int y = 0;
  for (; index >= std::popcount(rows_[y]); ++y) {
    index -= std::popcount(rows_[y]);
  }
  Row rest = rows_[y];
  for (; index > 0; --index) {
    rest &= rest - 1;
  }
  return {std::countr_zero(rest), y};
}

CellSet CellSet::grown() const {
  CellSet result = *this;
  for (int y = 1; y < grid_height - 1; ++y) {
    result.rows_[y] = widened(rows_[y - 1] | rows_[y] | rows_[y + 1]);
  }
  result.rows_.front() = widened(rows_[0] | rows_[1]);
  result.rows_.back() = widened(rows_[grid_height - 2] | rows_[grid_height - 1]);
  return result;
}

}  // namespace gloam::core

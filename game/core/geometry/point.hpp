#pragma once

#include <array>

namespace gloam::core {

/// A cell, or the offset between two. `y` grows downwards.
struct Point {
  int x = 0;
  int y = 0;
  constexpr bool operator==(const Point&) const = default;
};

constexpr Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
constexpr Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
constexpr Point operator*(Point a, int factor) { return {a.x * factor, a.y * factor}; }

/// Straight directions come first, so that taking the first one that fits does not zigzag.
inline constexpr std::array<Point, 8> directions{
    {{-1, 0}, {1, 0}, {0, -1}, {0, 1}, {-1, -1}, {1, -1}, {-1, 1}, {1, 1}}};
inline constexpr int straight_directions = 4;

constexpr int magnitude(int value) { return value < 0 ? -value : value; }

/// A diagonal step counts the same as a straight one.
constexpr int steps_between(Point a, Point b) {
  const int across = magnitude(a.x - b.x);
  const int down = magnitude(a.y - b.y);
  return across > down ? across : down;
}

constexpr int squared_distance(Point a, Point b) {
  const Point offset = a - b;
  return offset.x * offset.x + offset.y * offset.y;
}

/// Whether `cell` lies in the round patch that a light of this radius makes.
constexpr bool within_disc(Point centre, int radius, Point cell) {
  return squared_distance(centre, cell) <= radius * (radius + 1);
}

/// Returns the cell `step` steps along the straight line from `from` to `to`, which must differ.
constexpr Point along_line(Point from, Point to, int step) {
  const int length = steps_between(from, to);
  const auto part = [&](int whole) {
    return (2 * whole * step + (whole < 0 ? -length : length)) / (2 * length);
  };
  return from + Point{part(to.x - from.x), part(to.y - from.y)};
}

}  // namespace gloam::core

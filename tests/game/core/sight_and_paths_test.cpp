#include <catch2/catch.hpp>

#include <deque>

#include "game/core/paths/distance_map.hpp"
#include "game/core/paths/flood.hpp"
#include "game/core/random/stream.hpp"
#include "game/core/sight/shadowcast.hpp"

namespace gloam::core {
namespace {

CellSet field_of_pillars(std::uint8_t seed, int pillar_percent) {
  Stream rolls({seed}, "pillars");
  CellSet clear;
  CellSet::box({1, 1}, {grid_width - 2, grid_height - 2}).for_each([&](Point cell) {
    clear.set(cell, !rolls.percent(pillar_percent));
  });
  return clear;
}

/// One more than the steps from `source`, or 0, by the textbook search.
Grid<int> searched_plainly(const CellSet& clear, Point source) {
  Grid<int> counts;
  counts[source] = 1;
  for (std::deque<Point> queue{source}; !queue.empty(); queue.pop_front()) {
    for (const Point direction : directions) {
      const Point next = queue.front() + direction;
      if (clear.contains(next) && counts[next] == 0) {
        counts[next] = counts[queue.front()] + 1;
        queue.push_back(next);
      }
    }
  }
  return counts;
}

TEST_CASE("sight is mutual for every pair of clear cells") {
  const int pillar_percent = GENERATE(3, 15, 40);
  const CellSet clear = field_of_pillars(1, pillar_percent);
  std::vector<CellSet> seen(std::size_t{grid_width} * grid_height);
  const auto seen_from = [&](Point cell) -> CellSet& { return seen[cell.y * grid_width + cell.x]; };
  clear.for_each([&](Point cell) { seen_from(cell) = line_of_sight(~clear, cell, grid_width); });
  int pairs = 0;
  int one_sided = 0;
  clear.for_each([&](Point from) {
    (seen_from(from) & clear).for_each([&](Point to) {
      ++pairs;
      one_sided += seen_from(to).contains(from) ? 0 : 1;
    });
  });
  CHECK(pairs > 5 * clear.size());
  CHECK(one_sided == 0);
}

TEST_CASE("an empty room is seen whole and a pillar casts a shadow") {
  CellSet clear = CellSet::box({1, 1}, {9, 7});
  CHECK(line_of_sight(~clear, {2, 4}, 20) == clear.grown());
  CHECK(line_of_sight(~clear, {5, 4}, 2) == CellSet::box({3, 2}, {7, 6}));
  clear.erase({4, 4});
  const CellSet seen = line_of_sight(~clear, {2, 4}, 20);
  CHECK(seen.contains({4, 4}));
  CHECK_FALSE(seen.contains({7, 4}));
  CHECK(seen.contains({7, 1}));
}

TEST_CASE("floods agree with a plain search") {
  const CellSet clear = field_of_pillars(GENERATE(1, 2, 3), 45);
  const Point source = clear.nth(clear.size() / 2);
  const Grid<int> counts = searched_plainly(clear, source);
  const CellSet reached = reachable(clear, source);
  DistanceMap distances(clear, source);
  int wrong = 0;
  clear.for_each([&](Point cell) {
    const int steps = counts[cell] - 1;
    const int expected = steps < 0 ? DistanceMap::far : std::min(steps, DistanceMap::far);
    const CellSet onward = first_steps(clear, cell, CellSet::of(source));
    bool right = distances.steps_to(cell) == expected && reached.contains(cell) == (steps >= 0) &&
                 onward.empty() == (steps <= 0);
    onward.for_each([&](Point next) { right = right && counts[next] == steps; });
    wrong += right ? 0 : 1;
  });
  CHECK(reached.size() > 100);
  CHECK(wrong == 0);
}

TEST_CASE("a disc is cut off at the edges of the grid") {
  const Point centre = GENERATE(Point{1, 1}, Point{62, 30}, Point{30, 15});
  CellSet expected;
  (~CellSet{}).for_each([&](Point cell) { expected.set(cell, within_disc(centre, 6, cell)); });
  CHECK(CellSet::disc(centre, 6) == expected);
}

}  // namespace
}  // namespace gloam::core

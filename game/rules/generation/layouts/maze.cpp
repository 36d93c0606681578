#include <algorithm>

#include "game/rules/generation/layouts/layouts.hpp"

namespace gloam::rules::generation {
namespace {

/// Digs depth first from one junction. A junction is named by its top left cell.
CellSet wind_from(Point start, CellSet& unvisited, int bore, core::Stream& rolls) {
  CellSet dug;
  std::vector<Point> trail{start};
  unvisited.erase(start);
  while (!trail.empty()) {
    const Point at = trail.back();
    core::FixedList<Point, core::straight_directions> choices;
    for (int heading = 0; heading < core::straight_directions; ++heading) {
      const Point next = at + core::directions[heading] * (bore + 1);
      if (core::on_grid(next) && unvisited.contains(next)) {
        choices.push_back(next);
      }
    }
    if (choices.empty()) {
      trail.pop_back();
      continue;
    }
    const Point next = pick_one(choices, rolls);
    dug |= CellSet::box({std::min(at.x, next.x), std::min(at.y, next.y)},
                        {std::max(at.x, next.x) + bore - 1, std::max(at.y, next.y) + bore - 1});
    unvisited.erase(next);
    trail.push_back(next);
  }
  return dug;
}

}  // namespace

void wind_maze(FloorDraft& draft, const content::Recipe& recipe, core::Stream& rolls) {
  constexpr int cells_per_nest = 220;
  const CellSet site = draft.site() & draft.bounds.rounded(draft.bounds.height() / 3);
  CellSet unvisited;
  for (int y = draft.bounds.low.y; y < draft.bounds.high.y; y += recipe.bore + 1) {
    for (int x = draft.bounds.low.x; x < draft.bounds.high.x; x += recipe.bore + 1) {
      unvisited.set({x, y}, Box::at({x, y}, {recipe.bore, recipe.bore}).lies_within(site));
    }
  }
  CellSet dug;
  while (!unvisited.empty()) {
    dug |= wind_from(pick_cell(unvisited, rolls), unvisited, recipe.bore, rolls);
  }
  CellSet spots = inner(inner(site));
  for (int nests = site.size() / cells_per_nest; nests > 0 && !spots.empty(); --nests) {
    const Point heart = pick_cell(spots, rolls);
    dug |= Box::around(heart, recipe.grain).rounded(1);
    spots -= CellSet::disc(heart, 12);
  }
  draft.dig(dug & site);
}

}  // namespace gloam::rules::generation

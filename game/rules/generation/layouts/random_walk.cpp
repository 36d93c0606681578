#include "game/rules/generation/layouts/layouts.hpp"

namespace gloam::rules::generation {
namespace {

/// Staggers from one cell towards another, and gives up if it is held back for too long.
CellSet burrow(Point from, Point to, const CellSet& site, core::Stream& rolls) {
  CellSet dug;
  for (int steps = 5 * steps_between(from, to); steps > 0 && from != to; --steps) {
    const Point offset = to - from;
    const bool sideways = rolls.below(core::magnitude(offset.x) + core::magnitude(offset.y)) <
                          core::magnitude(offset.x);
    const Point onward =
        sideways ? Point{offset.x > 0 ? 1 : -1, 0} : Point{0, offset.y > 0 ? 1 : -1};
    const Point next = from + (rolls.percent(70) ? onward : pick_direction(rolls));
    if (site.contains(next)) {
      from = next;
      dug.insert(from);
    }
  }
  return dug;
}

CellSet mill_about(Point at, const CellSet& pen, int steps, core::Stream& rolls) {
  CellSet dug = CellSet::of(at);
  for (; steps > 0; --steps) {
    const Point next = at + pick_direction(rolls);
    if (pen.contains(next)) {
      at = next;
      dug.insert(at);
    }
  }
  return dug;
}

}  // namespace

void walk_caves(FloorDraft& draft, const content::Recipe& recipe, core::Stream& rolls) {
  const CellSet site = draft.site();
  CellSet dug;
  CellSet untouched = inner(site);
  while (!untouched.empty()) {
    const Point den = pick_cell(preferring(untouched & grown_by(dug, 6), untouched), rolls);
    const Point size =
        pick_point({recipe.grain.x / 2 + 1, recipe.grain.y / 2 + 1}, recipe.grain, rolls);
    const CellSet nearby = dug & CellSet::disc(den, recipe.grain.x - 1);
    if (!nearby.empty()) {
      dug |= burrow(pick_cell(nearby, rolls), den, site, rolls);
    }
    dug |= mill_about(den, Box::around(den, size).rounded(1) & site, 4 * size.x * size.y, rolls);
    untouched -= grown_by(dug, 3);
  }
  draft.dig(smoothed(dug) & site);
}

}  // namespace gloam::rules::generation

#include <algorithm>

#include "game/rules/generation/layouts/layouts.hpp"

namespace gloam::rules::generation {
namespace {

CellSet straight_shaft(Point from, Point to, int bore) {
  return Box{{std::min(from.x, to.x), std::min(from.y, to.y)},
             {std::max(from.x, to.x) + bore - 1, std::max(from.y, to.y) + bore - 1}}
      .cells();
}

/// Returns two straight runs that meet at a corner. Empty if neither corner keeps to the site.
CellSet shaft_between(Point from, Point to, int bore, const CellSet& site) {
  for (const Point corner : {Point{to.x, from.y}, Point{from.x, to.y}}) {
    const CellSet shaft = straight_shaft(from, corner, bore) | straight_shaft(corner, to, bore);
    if ((shaft - site).empty()) {
      return shaft;
    }
  }
  return {};
}

/// Returns the index of the nearest chamber before this one, other than `except`, or -1.
int nearest_earlier(const std::vector<Point>& hearts, int chamber, int except) {
  int best = -1;
  for (int other = 0; other < chamber; ++other) {
    if (other != except && (best < 0 || squared_distance(hearts[other], hearts[chamber]) <
                                            squared_distance(hearts[best], hearts[chamber]))) {
      best = other;
    }
  }
  return best;
}

}  // namespace

void sink_mine(FloorDraft& draft, const content::Recipe& recipe, core::Stream& rolls) {
  constexpr int second_shaft_percent = 45;
  const CellSet site = draft.site();
  const Point spacing = recipe.grain * 2 + Point{5, 2};
  std::vector<Point> hearts;
  CellSet chambers;
  CellSet near;
  for (CellSet spots = inner(inner(site)); !spots.empty();) {
    const Point heart = pick_cell(preferring(spots & near, spots), rolls);
    const Point size = pick_point(recipe.grain - Point{3, 2}, recipe.grain, rolls);
    const Box chamber = Box::around(heart, size);
    chambers |= chamber.rounded(2) |
                grow_blob(heart, chamber.inflated(1).cells(), size.x * size.y * 3 / 4, rolls);
    spots -= Box::around(heart, spacing).cells();
    near |= Box::around(heart, spacing).inflated(2).cells();
    hearts.push_back(heart);
  }
  CellSet dug = smoothed(chambers) & site;
  for (int chamber = 1; chamber < std::ssize(hearts); ++chamber) {
    const int first = nearest_earlier(hearts, chamber, -1);
    dug |= shaft_between(hearts[chamber], hearts[first], recipe.bore, site);
    const int second = nearest_earlier(hearts, chamber, first);
    if (second >= 0 && rolls.percent(second_shaft_percent)) {
      dug |= shaft_between(hearts[chamber], hearts[second], recipe.bore, site);
    }
  }
  draft.dig(dug);
}

}  // namespace gloam::rules::generation

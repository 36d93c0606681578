#include "game/rules/generation/layouts/layouts.hpp"

namespace gloam::rules::generation {

void scatter_obstacles(FloorDraft& draft, const content::Recipe& recipe, core::Stream& rolls) {
  constexpr int bays = 16;
  const CellSet site = draft.site();
  const CellSet hollow = draft.bounds.rounded(draft.bounds.height() / 4) & site;
  const int largest = recipe.grain.x * recipe.grain.y;

  // Notches in the edge, and then thickets, leave glades with many ways between them.
  CellSet blocked;
  const CellSet edge = hollow - inner(hollow);
  for (int bay = 0; bay < bays; ++bay) {
    const Point seed = pick_cell(edge, rolls);
    blocked |= grow_blob(seed, hollow, rolls.between(6, 20), rolls);
  }
  const CellSet rim = blocked | ~hollow;
  for (CellSet spots = hollow - grown_by(rim, 3); !spots.empty();) {
    const Point seed = pick_cell(spots, rolls);
    const CellSet thicket =
        grow_blob(seed, hollow - grown_by(blocked, 2), rolls.between(largest / 5, largest), rolls);
    blocked |= thicket;
    spots -= grown_by(thicket, 3);
  }
  const CellSet open = smoothed(hollow - blocked) & hollow;
  const CellSet fringe = (open.grown() & CellSet::interior()) - draft.reserved.grown();
  const Terrain obstacle = draft.order.obstacle();
  draft.floor.map.fill(fringe | (hollow - grown_by(~hollow, 2)), obstacle);
  draft.dig(open);

  // Lone trees, or standing stones between chasms, break the lines of sight.
  for (CellSet spots = inner(open); !spots.empty();) {
    const Point lone = pick_cell(spots, rolls);
    draft.floor.map.set(lone, about(obstacle).opaque ? obstacle : Terrain::wall);
    spots -= CellSet::disc(lone, recipe.grain.y / 2 + 1);
  }
}

}  // namespace gloam::rules::generation

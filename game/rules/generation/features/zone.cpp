#include "game/core/paths/flood.hpp"
#include "game/rules/generation/features/features.hpp"

namespace gloam::rules::generation {

void place_zone(FloorDraft& draft, core::Stream& rolls) {
  constexpr int zone_percent = 25;
  constexpr int portal_percent = 50;
  constexpr int creep_percent = 70;
  constexpr int dressing_percent = 30;
  const FloorSpec& order = draft.order;
  if (!order.is_branch() || order.stage.depth < 2 || !rolls.percent(zone_percent)) {
    return;
  }
  Floor& floor = draft.floor;
  const CellSet area = draft.walkable() - CellSet::disc(floor.arrival, calm_steps + 1);
  const CellSet hearts =
      draft.clearings() - CellSet::disc(floor.arrival, 14) - CellSet::disc(draft.goal, 5);
  if (hearts.empty()) {
    return;
  }
  const content::Place other = order.stage.places[order.stage.places[0] == order.id.place ? 1 : 0];
  const Point heart = pick_cell(hearts, rolls);
  const CellSet cells = grow_blob(heart, area, rolls.between(70, 110) * order.scale() / 100, rolls);
  floor.zone = {.cells = cells, .heart = heart, .of = other};
  draft.kept.insert(heart);

  if (about(other).thick_dark) {
    const CellSet lights = floor.map.cells_of(Terrain::brazier) | floor.map.cells_of(Terrain::lamp);
    floor.map.fill((lights & cells.grown()) - draft.reserved, Terrain::cold_brazier);
  }
  // The zone's terrain is solid near its heart, and patchy at the edge.
  (cells & draft.bare()).for_each([&](Point cell) {
    if (core::within_disc(heart, 3, cell) || rolls.percent(creep_percent)) {
      floor.map.set(cell, about(other).creep);
    }
  });
  dress(draft, *recipe_for(other), cells.grown() - CellSet::disc(heart, 1), dressing_percent,
        rolls);
  if (!order.has_keeper() && order.admits(Terrain::portal) && rolls.percent(portal_percent)) {
    draft.put(heart, Terrain::portal);
    floor.exits.push_back({.at = heart, .to = {order.id.stage, other}, .way = Way::portal});
  }
}

}  // namespace gloam::rules::generation

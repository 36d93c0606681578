#include "game/ui/drawing/map.hpp"

#include <algorithm>

namespace gloam::ui {
namespace {

using core::CellSet;
using core::Point;
using protocol::Cell;

/// Scrolls so that every cell from which a monster could attack `focus` stays in view.
int scrolled(int start, int shown, int whole, int focus, bool afresh) {
  constexpr int margin = content::monster_range;
  if (shown >= whole) {
    return (whole - shown) / 2;
  }
  // Each jump redraws the whole map, so it goes past the middle, and is made only if it must be.
  const int lead = std::max(shown / 2 - margin, 0) / 2;
  const int middle = focus - shown / 2;
  const int last = whole - shown;
  if (afresh || start < 0 || start > last + margin) {
    return std::clamp(middle, 0, last);
  }
  if (focus < start + margin) {
    return std::clamp(middle - lead, 0, last);
  }
  return focus >= start + shown - margin ? std::clamp(middle + lead, 0, last) : start;
}

CellSet cells_in(const MapFrame& frame) {
  const Point last = frame.far_corner();
  return CellSet::box(
      {std::max(frame.corner.x, 0), std::max(frame.corner.y, 0)},
      {std::min(last.x, core::grid_width - 1), std::min(last.y, core::grid_height - 1)});
}

/// The mark takes the place of bare ground, and tints whatever else is there.
void mark_ground(const MapFrame& frame, const Scenery& scenery, const CellSet& cells,
                 const Cell& mark) {
  cells.for_each([&](Point at) {
    Tile tile = scenery.is_bare(at) ? lone(mark) : scenery.at(at);
    tile.cell.style.background = tile.filler.style.background = mark.style.background;
    frame.put(at, tile);
  });
}

/// Returns the cells that the figures stand on.
CellSet draw_figures(const MapFrame& frame, const rules::View& view) {
  CellSet occupied;
  const auto stand = [&](Point at, const Cell& figure) {
    const Point spot = frame.place_of(at);
    frame.pane.put(spot.x, spot.y, figure);
    occupied.insert(at);
  };
  const rules::FloorView floor = view.floor();
  for (const rules::LootView& loot : floor.loot()) {
    // An item on stairs or a hazard is drawn in reverse, so that it does not hide them.
    const content::TerrainKind& ground = about(floor.map()[loot.at]);
    Cell figure = item_cell(floor.loot_at(loot.at).value_or(loot.item));
    figure.style.reverse = ground.hazard || ground.id == content::Terrain::stairs_down ||
                           ground.id == content::Terrain::stairs_up;
    stand(loot.at, figure);
  }
  view.sensed().for_each([&](Point at) {
    stand(at, {'0', 0, {.foreground = 177, .reverse = true}});
  });
  for (int index = 0; index < view.monsters_in_view(); ++index) {
    const rules::Sighting monster = view.sighting(index);
    stand(monster.at, monster_cell(monster));
  }
  for (const rules::Sighting& monster : view.companions_sightings()) {
    stand(monster.at, monster_cell(monster));
  }
  for (const rules::Companion& companion : view.companions()) {
    if (companion.is_here) {
      stand(companion.at, companion_cell(companion));
    }
  }
  stand(view.self().at, player_cell(view));
  return occupied;
}

/// Whoever stands in the cells is shown in reverse, and the mark goes on the rest.
void mark_over(const MapFrame& frame, const CellSet& cells, const CellSet& occupied,
               const Cell& mark) {
  cells.for_each([&](Point at) {
    Tile tile{mark, {.style = mark.style}};
    if (occupied.contains(at)) {
      tile.cell = frame.drawn(at);
      tile.cell.style = {.foreground = mark.style.foreground, .bold = true, .reverse = true};
    }
    frame.put(at, tile);
  });
}

}  // namespace

MapFrame MapFrame::within(const Pane& lower, Point focus) const {
  const int end = std::min(focus.y + content::monster_range + 1, core::grid_height);
  return {lower, {corner.x, std::max(corner.y, end - lower.height)}, stretch};
}

void MapFrame::put(Point cell, const Tile& tile) const {
  const Point spot = place_of(cell);
  pane.put(spot.x, spot.y, tile.cell);
  if (stretch == 2) {
    pane.put(spot.x + 1, spot.y, tile.filler);
  }
}

Cell MapFrame::drawn(Point cell) const {
  const Point spot = place_of(cell);
  const bool is_shown = spot.x >= 0 && spot.y >= 0 && spot.x < pane.width && spot.y < pane.height;
  return is_shown ? pane.screen.at(pane.left + spot.x, pane.top + spot.y) : Cell{};
}

MapFrame frame_map(const Pane& pane, const rules::View& view, Point focus, Viewport& viewport) {
  const int stretch = pane.width >= wide_map ? 2 : 1;
  const content::FloorId id = view.floor().id();
  const int floor = id.stage * content::count_of<content::Place> + content::index(id.place);
  const bool afresh = viewport.floor != floor;
  viewport = {
      .left = scrolled(viewport.left, pane.width / stretch, core::grid_width, focus.x, afresh),
      .top = scrolled(viewport.top, pane.height, core::grid_height, focus.y, afresh),
      .floor = floor};
  return {pane, {viewport.left, viewport.top}, stretch};
}

void draw_map(const MapFrame& frame, const rules::View& view, const Highlights& highlights,
              bool lacks_colour) {
  const Scenery scenery(view, lacks_colour);
  const CellSet shown = view.known() & cells_in(frame);
  shown.for_each([&](Point at) { frame.put(at, scenery.at(at)); });
  const CellSet open = shown & view.known_passable();
  mark_ground(frame, scenery, highlights.excluded & open, {'x', u'×', {.foreground = 131}});
  mark_ground(frame, scenery, view.collapsed() & open,
              {'%', u'▞', {.foreground = 167, .background = 52}});
  mark_ground(frame, scenery, highlights.route & shown, {'*', u'○', {.foreground = 117}});
  const CellSet occupied = draw_figures(frame, view);
  mark_over(frame, highlights.pointed_out, occupied,
            {'!', u'◇', {.foreground = 51, .bold = true, .reverse = true}});
  mark_over(frame, view.marked(), occupied,
            {'X', 0, {.foreground = 203, .background = 88, .bold = true}});
  mark_over(frame, highlights.hit, occupied, {'*', u'∗', {.foreground = 228, .background = 58}});
  if (highlights.cursor && highlights.is_refused) {
    mark_over(frame, CellSet::of(*highlights.cursor), occupied,
              {'x', u'×', {.foreground = 246, .background = 236}});
  }
}

}  // namespace gloam::ui

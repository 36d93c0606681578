#include "game/ui/drawing/map.hpp"

#include <algorithm>

namespace gloam::ui {
namespace {

using content::Terrain;
using core::Point;
using protocol::Cell;
using rules::Brightness;

constexpr Style remembered{.foreground = 243};
constexpr Style unlit{.foreground = 61};

/// Each step of light has its own character or weight, so that it shows without colour.
Cell lit_cell(Terrain terrain, Brightness brightness, const content::PlaceKind& place) {
  constexpr std::array<Cell, 4> floors{
      {{':', u'\u02d9'}, {','}, {'.', u'\u00b7'}, {'.', u'\u00b7'}}};
  constexpr std::array<Cell, 4> walls{
      {{'#', u'\u2591'}, {'#', u'\u2592'}, {'#', u'\u2592'}, {'#', u'\u2593'}}};
  const int step = content::index(brightness);
  Cell cell = (terrain == Terrain::wall ? walls : floors)[step];
  cell.style = brightness == Brightness::dark ? unlit
                                              : Style{.foreground = place.shades[step - 1],
                                                      .bold = brightness == Brightness::bright};
  return cell;
}

Cell terrain_cell(const rules::View& view, Point at) {
  const auto terrain = view.terrain(at);
  if (!terrain) {
    return {};
  }
  const content::TerrainKind& kind = about(*terrain);
  const bool visible = view.visible().contains(at);
  if (kind.colour != 0) {
    const bool is_stairs = *terrain == Terrain::stairs_up || *terrain == Terrain::stairs_down;
    return {kind.symbol, kind.glyph,
            visible || is_stairs ? Style{.foreground = kind.colour, .bold = true} : styles::quiet};
  }
  if (visible) {
    return lit_cell(*terrain, view.brightness(at), about(view.place()));
  }
  // Remembered floor has the slightest mark, so that the pool of light stands out.
  return *terrain == Terrain::wall ? Cell{'#', u'\u2591', remembered}
                                   : Cell{'`', u'\u02d9', styles::faint};
}

Cell map_cell(const rules::View& view, Point at) {
  if (at == view.self().at) {
    const bool lit = view.stands_in_light();
    return {'@', 0, {.foreground = protocol::Colour(lit ? 231 : 111), .bold = true}};
  }
  if (const auto monster = view.monster_at(at)) {
    return monster_cell(*monster);
  }
  if (const auto loot = view.loot_at(at)) {
    return item_cell(loot->face);
  }
  return terrain_cell(view, at);
}

/// Keeps `focus` further from the edges than anything can shoot.
int scrolled(int start, int shown, int whole, int focus, bool afresh) {
  constexpr int margin = rules::shot_range + 1;
  if (shown >= whole) {
    return (whole - shown) / 2;
  }
  if (afresh || focus < start + margin || focus >= start + shown - margin) {
    start = focus - shown / 2;
  }
  return std::clamp(start, 0, whole - shown);
}

}  // namespace

Cell monster_cell(const rules::Sighting& monster) {
  const content::MonsterKind& kind = about(monster.kind);
  return {kind.symbol,
          0,
          {.foreground = kind.colour,
           .bold = true,
           .reverse = monster.awareness != rules::Awareness::hunting}};
}

Cell item_cell(const rules::ItemFace& face) {
  const content::CategoryKind& category = about(face.category);
  return {category.symbol, 0, {.foreground = category.colour, .bold = true}};
}

char plain_symbol(const rules::View& view, Point cell) {
  const auto terrain = view.terrain(cell);
  if (!terrain) {
    return ' ';
  }
  const bool is_bare = cell != view.self().at && !view.monster_at(cell) && !view.loot_at(cell);
  return is_bare ? about(*terrain).symbol : map_cell(view, cell).ascii;
}

Point draw_map(const Pane& pane, const rules::View& view, Point focus, Viewport& viewport) {
  const int stretch = pane.width >= 2 * core::grid_width ? 2 : 1;
  const bool afresh = viewport.depth != view.depth();
  viewport = {
      .left = scrolled(viewport.left, pane.width / stretch, core::grid_width, focus.x, afresh),
      .top = scrolled(viewport.top, pane.height, core::grid_height, focus.y, afresh),
      .depth = view.depth()};
  const auto placed = [&](Point at) {
    return Point{(at.x - viewport.left) * stretch, at.y - viewport.top};
  };
  view.known().for_each([&](Point at) {
    const Cell cell = map_cell(view, at);
    const Point spot = placed(at);
    pane.put(spot.x, spot.y, cell);
    if (stretch == 2 && cell.ascii == '#') {
      pane.put(spot.x + 1, spot.y, cell);
    }
  });
  for (const rules::Sighting& monster : view.sightings()) {
    if (monster.aim) {
      const char symbol = *monster.aim == view.self().at ? '@' : 'X';
      const Point spot = placed(*monster.aim);
      pane.put(spot.x, spot.y, {symbol, 0, {.foreground = 196, .bold = true, .reverse = true}});
    }
  }
  return placed(focus);
}

}  // namespace gloam::ui

#include "game/ui/drawing/scenery.hpp"

#include "game/ui/drawing/feature_looks.hpp"
#include "game/ui/drawing/figures.hpp"

namespace gloam::ui {
namespace {

using content::Terrain;
using core::CellSet;
using core::Point;
using protocol::Cell;

/// Hashes the cell's position, so that its decoration never flickers.
constexpr unsigned cell_hash(Point cell) {
  unsigned value = static_cast<unsigned>(cell.y * core::grid_width + cell.x) * 0x9e3779b1U;
  value = (value ^ (value >> 15U)) * 0x85ebca6bU;
  return value >> 16U;
}

constexpr bool is_wall(Terrain terrain) {
  return terrain == Terrain::wall || terrain == Terrain::hard_wall;
}

constexpr bool stands_in_wall(Terrain terrain) {
  return is_wall(terrain) || terrain == Terrain::shut_door || terrain == Terrain::open_door ||
         terrain == Terrain::weeping_wall;
}

}  // namespace

Scenery::Scenery(const rules::View& view, bool lacks_colour)
    : floor_(view.floor()),
      visible_(view.visible()),
      light_(view.light()),
      zone_(floor_.zone()),
      place_look_(look_of(view.place())),
      zone_look_(look_of(floor_.zone_of())),
      lacks_colour_(lacks_colour),
      is_lantern_dark_(view.lantern_radius() == 0) {
  if (!zone_.empty()) {
    zone_ |= zone_.grown() & floor_.map().opaque();
  }
  if (!place_look_.masonry.empty() || (!zone_.empty() && !zone_look_.masonry.empty())) {
    join_walls();
  }
}

// Two walls join only along an open space, or a thick wall would be drawn as a ladder.
void Scenery::join_walls() {
  CellSet walls;
  floor_.known().for_each([&](Point cell) { walls.set(cell, stands_in_wall(floor_.map()[cell])); });
  const CellSet open = floor_.known() - walls;
  const auto row_of = [](const CellSet& cells, int y) {
    return y >= 0 && y < core::grid_height ? cells.row(y) : 0;
  };
  for (int y = 0; y < core::grid_height; ++y) {
    const CellSet::Row flanking = row_of(open, y - 1) | row_of(open, y + 1);
    joins_east_.row(y) = walls.row(y) & (walls.row(y) >> 1U) & (flanking | (flanking >> 1U));
    joins_south_.row(y) =
        walls.row(y) & row_of(walls, y + 1) & core::widened(open.row(y) | row_of(open, y + 1));
  }
}

Tile Scenery::at(Point cell) const {
  const PlaceLook& look = zone_.contains(cell) ? zone_look_ : place_look_;
  const Terrain terrain = floor_.map()[cell];
  if (terrain == Terrain::floor || terrain == Terrain::ash) {
    return floor_at(cell, look);
  }
  return is_wall(terrain) ? wall_at(cell, look) : feature_at(cell, look);
}

bool Scenery::is_bare(Point cell) const {
  const content::TerrainKind& kind = about(floor_.map()[cell]);
  return kind.footing >= content::Footing::ground && !kind.hazard;
}

protocol::Style Scenery::style_at(Point cell, const PlaceLook& look) const {
  constexpr protocol::Colour night_sight = 111;
  if (light_.dim.contains(cell)) {
    return {.foreground = look.light, .bold = lacks_colour_};
  }
  return {.foreground = is_lantern_dark_ && visible_.contains(cell) ? night_sight : look.shadow};
}

// Each level of light has a denser glyph, so that it shows without colour. There are only three
// levels, because every edge between two is redrawn whenever the player moves.
Tile Scenery::floor_at(Point cell, const PlaceLook& look) const {
  const protocol::Style style = style_at(cell, look);
  if (light_.bright.contains(cell)) {
    return lone({';', look.paving, style});
  }
  if (light_.dim.contains(cell)) {
    return lone({':', u'·', style});
  }
  return lone({'.', cell_hash(cell) % 9 == 0 ? look.litter : u'\0', style});
}

Tile Scenery::wall_at(Point cell, const PlaceLook& look) const {
  const protocol::Style style = style_at(cell, look);
  if (look.masonry.empty()) {
    const unsigned grain = cell_hash(cell);
    return {{'#', look.rock[grain % 4], style}, {'#', look.rock[grain / 4 % 4], style}};
  }
  const bool west = cell.x > 0 && joins_east_.contains({cell.x - 1, cell.y});
  const bool east = joins_east_.contains(cell);
  const bool north = cell.y > 0 && joins_south_.contains({cell.x, cell.y - 1});
  const int piece =
      int{west} + 2 * int{east} + 4 * int{north} + 8 * int{joins_south_.contains(cell)};
  Tile tile = lone({'#', look.masonry[piece], style});
  if (east) {
    tile.filler = {'#', look.masonry[3], style};
  }
  return tile;
}

Tile Scenery::feature_at(Point cell, const PlaceLook& look) const {
  if (const rules::Resident* resident =
          floor_.map()[cell] == Terrain::resident ? floor_.resident_at(cell) : nullptr) {
    return lone(person_cell(resident->person));
  }
  const FeatureLook& feature = look_of(floor_.map()[cell]);
  protocol::Style style = style_at(cell, look);
  if (const protocol::Colour own = light_.dim.contains(cell) ? feature.lit : feature.unlit;
      own != 0) {
    style.foreground = own;
  }
  style.background = feature.background;
  // Terrain is never a bold letter, because that would look like a monster.
  const char symbol = screen_symbol(feature.id);
  style.bold = style.bold && (symbol < 'A' || symbol > 'z');
  const auto grained = [&](unsigned grain) {
    return Cell{symbol,
                feature.glyphs.empty() ? u'\0' : feature.glyphs[grain % feature.glyphs.size()],
                style};
  };
  const unsigned grain = cell_hash(cell);
  return feature.spreads ? Tile{grained(grain), grained(grain / 16)} : lone(grained(grain));
}

}  // namespace gloam::ui

#pragma once

#include "game/protocol/terminal/screen.hpp"
#include "game/rules/knowledge/view.hpp"
#include "game/ui/drawing/place_looks.hpp"

namespace gloam::ui {

/// A cell of the map, and the column after it where cells are two columns wide.
struct Tile {
  protocol::Cell cell;
  protocol::Cell filler;
};

/// Makes a tile with a blank second column. The blank has the same colour, to save two colour
/// changes.
inline Tile lone(const protocol::Cell& cell) {
  return {cell, {.style = {.foreground = cell.style.foreground}}};
}

/// The terrain of the floor as the player knows it, in the light that it has now. A tile changes
/// only when its terrain or its step of light does.
class Scenery {
 public:
  /// Without colour, all that is lit is bold.
  Scenery(const rules::View& view, bool lacks_colour);

  /// The cell must be known.
  Tile at(core::Point cell) const;
  /// Whether a mark may take the cell's place without hiding anything that matters.
  bool is_bare(core::Point cell) const;

 private:
  protocol::Style style_at(core::Point cell, const PlaceLook& look) const;
  Tile floor_at(core::Point cell, const PlaceLook& look) const;
  Tile wall_at(core::Point cell, const PlaceLook& look) const;
  Tile feature_at(core::Point cell, const PlaceLook& look) const;
  void join_walls();

  rules::FloorView floor_;
  const core::CellSet& visible_;
  rules::LightMap light_;
  core::CellSet zone_;
  const PlaceLook& place_look_;
  const PlaceLook& zone_look_;
  bool lacks_colour_;
  /// While the lantern is dark, cells seen in the dark are drawn differently from remembered ones.
  bool is_lantern_dark_;
  /// Built walls that run on into the next cell.
  core::CellSet joins_east_;
  core::CellSet joins_south_;
};

}  // namespace gloam::ui

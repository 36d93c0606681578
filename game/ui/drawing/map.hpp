#pragma once

#include "game/ui/drawing/figures.hpp"
#include "game/ui/drawing/pane.hpp"
#include "game/ui/drawing/scenery.hpp"
#include "game/ui/game.hpp"
#include "game/ui/panels/panels.hpp"

namespace gloam::ui {

/// The part of the floor that a pane shows.
struct MapFrame {
  Pane pane;
  core::Point corner;
  /// Columns to a cell. Two make cells square.
  int stretch = 1;

  core::Point place_of(core::Point cell) const {
    return {(cell.x - corner.x) * stretch, cell.y - corner.y};
  }
  core::Point far_corner() const {
    return corner + core::Point{pane.width / stretch - 1, pane.height - 1};
  }
  /// Returns the frame for a lower pane, moved no further than keeps shooting range in view.
  MapFrame within(const Pane& lower, core::Point focus) const;
  void put(core::Point cell, const Tile& tile) const;
  /// Returns what has been drawn for the cell, or a blank if it is out of the frame.
  protocol::Cell drawn(core::Point cell) const;
};

/// A pane this wide shows with two columns a cell all that the smallest screen does with one.
inline constexpr int wide_map = 108;

/// Scrolls, in a jump, if `focus` is near an edge.
MapFrame frame_map(const Pane& pane, const rules::View& view, core::Point focus,
                   Viewport& viewport);

void draw_map(const MapFrame& frame, const rules::View& view, const Highlights& highlights,
              bool lacks_colour);

}  // namespace gloam::ui

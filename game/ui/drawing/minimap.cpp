#include "game/ui/drawing/minimap.hpp"

#include <algorithm>

#include "game/ui/drawing/feature_looks.hpp"

namespace gloam::ui {
namespace {

using core::Point;

constexpr int cells_to_a_row = core::grid_height / minimap_height;

/// Indexed by the quarters that are filled: 1 and 2 above, 4 and 8 below.
constexpr std::u16string_view quarter_blocks = u" ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█";

int quarters_at(const core::CellSet& open, Point spot, int width) {
  int quarters = 0;
  for (int quarter = 0; quarter < 4; ++quarter) {
    const int half_column = 2 * spot.x + quarter % 2;
    const auto columns =
        core::CellSet::span(half_column * core::grid_width / (2 * width),
                            (half_column + 1) * core::grid_width / (2 * width) - 1);
    const int y = spot.y * cells_to_a_row + quarter / 2 * 2;
    quarters |= ((open.row(y) | open.row(y + 1)) & columns) != 0 ? 1 << quarter : 0;
  }
  return quarters;
}

}  // namespace

void draw_minimap(const Pane& whole, const rules::View& view, const MapFrame& frame) {
  const Pane pane = whole.part(0, 0, std::min(whole.width, core::grid_width / 2), minimap_height);
  const auto spot_of = [&](Point cell) {
    return Point{std::clamp(cell.x, 0, core::grid_width - 1) * pane.width / core::grid_width,
                 std::clamp(cell.y, 0, core::grid_height - 1) / cells_to_a_row};
  };
  const auto put = [&](Point cell, protocol::Cell mark) {
    const Point spot = spot_of(cell);
    mark.style.background = pane.screen.at(pane.left + spot.x, pane.top + spot.y).style.background;
    pane.put(spot.x, spot.y, mark);
  };
  const Point first = frame.corner;
  const Point last = frame.far_corner();
  const protocol::Colour shadow = look_of(view.place()).shadow;
  for (int y = 0; y < pane.height; ++y) {
    for (int x = 0; x < pane.width; ++x) {
      const int quarters = quarters_at(view.known_passable(), {x, y}, pane.width);
      const bool is_framed = x >= spot_of(first).x && x <= spot_of(last).x &&
                             y >= spot_of(first).y && y <= spot_of(last).y;
      pane.put(x, y,
               {quarters == 0 ? ' ' : ':',
                quarter_blocks[quarters],
                {.foreground = shadow, .background = protocol::Colour(is_framed ? 234 : 0)}});
    }
  }
  constexpr Style corner{.foreground = 250};
  put(first, {'+', u'┌', corner});
  put({last.x, first.y}, {'+', u'┐', corner});
  put({first.x, last.y}, {'+', u'└', corner});
  put(last, {'+', u'┘', corner});
  for (const rules::ExitView& exit : view.floor().exits()) {
    put(exit.at, {screen_symbol(view.floor().map()[exit.at]), 0, styles::title});
  }
  view.sensed().for_each([&](Point at) { put(at, {'0', 0, styles::alarm}); });
  for (int index = 0; index < view.monsters_in_view(); ++index) {
    if (const rules::Sighting monster = view.sighting(index); !monster.is_ally) {
      put(monster.at, {'!', 0, styles::alarm});
    }
  }
  put(view.self().at, {'@', 0, {.foreground = 231}});
}

}  // namespace gloam::ui

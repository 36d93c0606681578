#include "game/ui/records/last_map.hpp"

#include <vector>

#include "game/ui/drawing/figures.hpp"
#include "game/ui/drawing/scenery.hpp"

namespace gloam::ui {
namespace {

protocol::Style last_style(const rules::View& view, const Scenery& scenery, core::Point cell) {
  if (cell == view.self().at) {
    return player_cell(view).style;
  }
  if (const auto monster = view.monster_at(cell)) {
    return monster_cell(*monster).style;
  }
  if (!view.terrain(cell)) {
    return {};
  }
  const auto loot = view.floor().loot_at(cell);
  return loot ? item_cell(*loot).style : scenery.at(cell).cell.style;
}

}  // namespace

protocol::Screen draw_last_map(const rules::View& view) {
  constexpr int indent = 2;
  std::vector<int> known_rows;
  for (int y = 0; y < core::grid_height; ++y) {
    if (view.known().row(y) != 0) {
      known_rows.push_back(y);
    }
  }
  protocol::Screen map({indent + core::grid_width, static_cast<int>(known_rows.size())});
  const Scenery scenery(view, false);
  for (int row = 0; row < map.size().rows; ++row) {
    for (int x = 0; x < core::grid_width; ++x) {
      const core::Point cell{x, known_rows[row]};
      map.put(indent + x, row, {plain_symbol(view, cell), 0, last_style(view, scenery, cell)});
    }
  }
  return map;
}

}  // namespace gloam::ui

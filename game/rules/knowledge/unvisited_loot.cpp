#include "game/rules/knowledge/view.hpp"

namespace gloam::rules {

CellSet FloorView::unvisited_loot(unsigned categories) const {
  CellSet cells;
  for (const Loot& each : site_.loot) {
    if (each.state == LootState::seen &&
        ((categories >> content::index(each.stack.category())) & 1U) != 0) {
      cells.insert(each.at);
    }
  }
  return cells;
}

}  // namespace gloam::rules

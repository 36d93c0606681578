#include "game/rules/generation/works.hpp"

#include <algorithm>

namespace gloam::rules::generation {

void Works::put(Point cell, Terrain terrain) {
  floor.map.set(cell, terrain);
  kept.insert(cell);
}

void Works::take_on(const Requests& requests) {
  for (const MonsterRequest& request : requests.monsters) {
    monsters.push_back(request);
    kept.insert(request.at);
  }
  for (const LootRequest& request : requests.loot) {
    loot.push_back(request);
    kept.insert(request.at);
  }
  traps |= requests.traps;
  kept |= requests.traps;
}

bool Works::admits(const content::Drawing& drawing) const {
  return drawing.fits(order.id.place, order.stage.native_level) &&
         std::all_of(drawing.symbols.begin(), drawing.symbols.end(),
                     [&](const content::Symbol& symbol) {
                       return order.admits(symbol.terrain) ||
                              drawing.cells.find(symbol.character) == std::string_view::npos;
                     });
}

}  // namespace gloam::rules::generation

#include "game/rules/generation/works.hpp"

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
  for (const Inscription& inscription : floor.inscriptions) {
    kept.insert(inscription.at);
  }
  traps |= requests.traps;
  kept |= requests.traps;
}

}  // namespace gloam::rules::generation

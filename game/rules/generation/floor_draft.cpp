#include "game/rules/generation/floor_draft.hpp"

namespace gloam::rules::generation {

void FloorDraft::put(Point cell, Terrain terrain) {
  floor.map.set(cell, terrain);
  kept.insert(cell);
}

void FloorDraft::add_requests(const Requests& requests) {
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

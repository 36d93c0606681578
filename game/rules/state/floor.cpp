#include "game/rules/state/floor.hpp"

namespace gloam::rules {

std::optional<Handle> Floor::actor_at(Point cell) const {
  for (Handle handle = 0; handle < actors.size(); ++handle) {
    if (actors[handle].at == cell && actors[handle].is_alive()) {
      return handle;
    }
  }
  return std::nullopt;
}

CellSet Floor::free_cells() const {
  CellSet cells = map.passable() - map.opaque();
  for (const Actor& actor : actors) {
    if (actor.is_alive()) {
      cells.erase(actor.at);
    }
  }
  return cells;
}

std::optional<int> Floor::loot_at(Point cell) const {
  for (int index = loot.size() - 1; index >= 0; --index) {
    if (loot[index].at == cell) {
      return index;
    }
  }
  return std::nullopt;
}

void Floor::hash_into(core::Hasher& hasher) const {
  hasher.add(place, map.terrain(), arrival, goal, known, known_opaque);
  hasher.add_list(actors);
  hasher.add_list(loot);
}

}  // namespace gloam::rules

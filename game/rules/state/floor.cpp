#include "game/rules/state/floor.hpp"

namespace gloam::rules {
namespace {

template <typename List>
auto* placed_at(const List& list, Point cell) {
  const auto* found = list.begin();
  while (found != list.end() && found->at != cell) {
    ++found;
  }
  return found == list.end() ? nullptr : found;
}

}  // namespace

std::optional<int> Site::loot_at(Point cell) const {
  for (int index = loot.size() - 1; index >= 0; --index) {
    if (loot[index].at == cell) {
      return index;
    }
  }
  return std::nullopt;
}

const Exit* Site::exit_at(Point cell) const { return placed_at(exits, cell); }

const Resident* Site::resident_at(Point cell) const { return placed_at(residents, cell); }

void Site::hash_into(core::Hasher& hasher) const {
  hasher.add(id, map.terrain(), arrival, vaults, zone.cells, zone.heart, zone.of, surge,
             flood_turns, falling, turns_spent, vault_was_entered, once_lit, remembered.terrain(),
             known);
  hasher.add_list(exits);
  hasher.add_list(loot);
  hasher.add_list(residents);
  hasher.add_list(wares);
  hasher.add_list(inscriptions);
  hasher.add_list(feelings);
}

std::optional<Handle> Floor::actor_at(Point cell) const {
  for (Handle handle = 0; handle < actors.size(); ++handle) {
    if (actors[handle].at == cell && actors[handle].is_alive()) {
      return handle;
    }
  }
  return std::nullopt;
}

CellSet Floor::free_cells() const {
  CellSet cells = map.passable() - map.opaque() - map.hazards();
  for (const Actor& actor : actors) {
    if (actor.is_alive()) {
      cells.erase(actor.at);
    }
  }
  return cells;
}

void Floor::hash_into(core::Hasher& hasher) const {
  Site::hash_into(hasher);
  hasher.add_list(actors);
}

}  // namespace gloam::rules

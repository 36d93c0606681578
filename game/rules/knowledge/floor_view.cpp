#include "game/rules/actions/pack.hpp"
#include "game/rules/actions/stairs.hpp"
#include "game/rules/actions/trade.hpp"
#include "game/rules/knowledge/view.hpp"

namespace gloam::rules {

std::optional<Terrain> FloorView::terrain(Point cell) const {
  return core::on_grid(cell) && known().contains(cell) ? std::optional(map()[cell]) : std::nullopt;
}

core::FixedList<ExitView, 5> FloorView::exits() const {
  core::FixedList<ExitView, 5> seen;
  for (const Exit& exit : site_.exits) {
    if (known().contains(exit.at)) {
      seen.push_back({exit.at, exit.to, exit.way, why_not_take(world_, site_, exit)});
    }
  }
  return seen;
}

core::FixedList<LootView, most_loot> FloorView::loot() const {
  core::FixedList<LootView, most_loot> seen;
  for (const Loot& loot : site_.loot) {
    if (loot.state != LootState::unseen) {
      seen.push_back({loot.at, world_.face(loot.stack), is_wanted(world_.hero(), loot)});
    }
  }
  return seen;
}

std::optional<ItemFace> FloorView::loot_at(Point cell) const {
  const auto index = site_.loot_at(cell);
  if (!index || site_.loot[*index].state == LootState::unseen) {
    return std::nullopt;
  }
  return world_.face(site_.loot[*index].stack);
}

CellSet FloorView::wanted_loot() const {
  CellSet cells;
  for (const Loot& loot : site_.loot) {
    if (loot.state == LootState::seen && is_wanted(world_.hero(), loot)) {
      cells.insert(loot.at);
    }
  }
  for (const Inscription& inscription : site_.inscriptions) {
    if (!inscription.was_read && terrain(inscription.at) == Terrain::inscription) {
      cells.insert(inscription.at);
    }
  }
  return cells;
}

const Resident* FloorView::resident_at(Point cell) const {
  return terrain(cell) == Terrain::resident ? site_.resident_at(cell) : nullptr;
}

core::FixedList<WareView, 48> FloorView::wares_of(content::Person seller) const {
  bool was_met = false;
  for (const Resident& resident : site_.residents) {
    was_met |= resident.person == seller && resident.times_met > 0;
  }
  core::FixedList<WareView, 48> wares;
  for (int slot = 0; was_met && slot < site_.wares.size(); ++slot) {
    if (const Ware& ware = site_.wares[slot]; ware.seller == seller) {
      wares.push_back({slot, true_face(ware.stack), ware.service, price_of(world_, ware)});
    }
  }
  return wares;
}

const Inscription* FloorView::inscription_at(Point cell) const {
  for (const Inscription& inscription : site_.inscriptions) {
    if (inscription.at == cell && inscription.was_read) {
      return &inscription;
    }
  }
  return nullptr;
}

}  // namespace gloam::rules

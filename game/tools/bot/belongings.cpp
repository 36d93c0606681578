#include "game/tools/bot/belongings.hpp"

#include <algorithm>

#include "game/ui/words/names.hpp"

namespace gloam::tools {
namespace {

using content::Category;
using content::Item;
using rules::Attribute;
using rules::KnownItem;
using rules::Status;
using rules::View;

template <typename Wanted>
std::optional<int> find_slot(const View& view, Wanted wanted) {
  for (int slot = 0; slot < rules::pack_size; ++slot) {
    if (const KnownItem item = view.pack(slot); item.count > 0 && wanted(item)) {
      return slot;
    }
  }
  return std::nullopt;
}

std::optional<int> find_kind(const View& view, Item kind) {
  return find_slot(view, [&](const KnownItem& item) { return item.face.is(kind); });
}

std::optional<int> find_unknown(const View& view, Category category, int least_count = 1) {
  return find_slot(view, [&](const KnownItem& item) {
    return item.face.category == category && !item.face.known && item.count >= least_count;
  });
}

std::optional<int> find_worn(const View& view, Category category) {
  return find_slot(
      view, [&](const KnownItem& item) { return item.worn && item.face.category == category; });
}

std::string keys_to_use(std::optional<int> slot) {
  return slot ? std::string{'i', ui::slot_letter(*slot)} : "";
}

int worth_of(const View& view, const rules::ItemFace& face) {
  const content::Attributes grants = attributes_of(face.kind(), face.quality);
  const int dice = grants[Attribute::damage] > 0 ? grants[Attribute::damage] + view.depth() : 0;
  return 1200 * dice / (100 + grants[Attribute::blow_delay]) + 4 * grants[Attribute::attack] +
         6 * grants[Attribute::defence] + grants[Attribute::stamina] +
         2 * grants[Attribute::shield] - 2 * grants[Attribute::noise] +
         4 * (grants[Attribute::reach] + grants[Attribute::sweep] + grants[Attribute::backstab]) +
         grants[Attribute::resist_fire] * view.depth() / 10;
}

std::string sort_out_gear(const View& view) {
  const auto spare = find_slot(
      view, [](const KnownItem& item) { return is_gear(item.face.category) && !item.worn; });
  if (!spare) {
    return "";
  }
  const rules::ItemFace face = view.pack(*spare).face;
  const auto worn = find_worn(view, face.category);
  const bool is_better = !worn || worth_of(view, face) > worth_of(view, view.pack(*worn).face);
  return {is_better ? 'i' : 'd', ui::slot_letter(*spare)};
}

std::optional<int> useful_improvement(const View& view, Item scroll, Category category) {
  const auto worn = find_worn(view, category);
  return worn && view.pack(*worn).face.quality < content::best_quality ? find_kind(view, scroll)
                                                                       : std::nullopt;
}

/// The damage to expect from killing them all, nearest first.
int cost_of_fight(const View& view, std::span<const rules::Sighting> threats) {
  int blows = 0;
  int cost = 0;
  for (const rules::Sighting& monster : threats) {
    const rules::Actor& foe = view.examine(monster);
    const rules::Odds mine = view.odds_against(monster);
    const rules::Odds theirs = view.odds_from(monster);
    blows +=
        1 + (foe.shield + foe.stamina + foe.health) * 50 / std::max(mine.dice * mine.percent, 100);
    cost += blows * theirs.dice * theirs.percent / 50;
  }
  return cost;
}

}  // namespace

std::string tend_belongings(const View& view) {
  const rules::Actor& self = view.self();
  const bool is_drained = self[Attribute::health] - self.health >= 30;
  for (const auto slot : {useful_improvement(view, Item::whetting, Category::weapon),
                          useful_improvement(view, Item::tempering, Category::armour),
                          find_kind(view, Item::mapping), find_unknown(view, Category::scroll),
                          is_drained ? find_kind(view, Item::healing) : std::nullopt,
                          is_drained ? find_unknown(view, Category::potion, 2) : std::nullopt}) {
    if (slot) {
      return keys_to_use(slot);
    }
  }
  return sort_out_gear(view);
}

std::string reach_for_help(const View& view, std::span<const rules::Sighting> threats) {
  const rules::Actor& self = view.self();
  const rules::Sighting& nearest = threats.front();
  const int range = steps_between(nearest.at, self.at);
  const int cost = cost_of_fight(view, threats);
  const int reserves = self.shield + self.stamina + self.health;
  const bool is_hard = range <= 3 && 3 * cost > 2 * reserves;
  const bool is_dire = is_hard && self.health <= 3 * view.odds_from(nearest).dice + 4 &&
                       3 * self.stamina < self[Attribute::stamina];
  const bool can_be_cowed = view.examine(nearest)[Attribute::fearless] == 0 && !nearest.afraid;
  const std::array<std::pair<Item, bool>, 9> remedies{{
      {Item::healing, is_dire || (is_hard && self[Attribute::health] - self.health >= 30)},
      {Item::vigour, is_hard && 4 * self.stamina < self[Attribute::stamina]},
      {Item::escape, is_dire},
      {Item::slumber, is_hard && can_be_cowed},
      {Item::dread, is_dire && can_be_cowed},
      {Item::warding, is_hard && !self.has(Status::warded)},
      {Item::haste, is_hard && !self.has(Status::hasted)},
      {Item::might, is_hard && !self.has(Status::mighty)},
      {Item::sunburst, is_hard},
  }};
  for (const auto& [item, is_called_for] : remedies) {
    if (const auto slot = find_kind(view, item); slot && is_called_for) {
      return keys_to_use(slot);
    }
  }
  return is_hard ? keys_to_use(find_unknown(view, Category::potion)) : "";
}

}  // namespace gloam::tools

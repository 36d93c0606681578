#include "game/rules/generation/stock.hpp"

#include <algorithm>

#include "game/core/paths/flood.hpp"

namespace gloam::rules {
namespace {

using content::Item;
using content::Monster;

template <typename Id, typename Weigh>
Id pick_weighted(core::Stream& rolls, Weigh weigh) {
  int total = 0;
  for (int id = 0; id < content::count_of<Id>; ++id) {
    total += weigh(about(static_cast<Id>(id)));
  }
  int id = 0;
  for (int rest = rolls.below(total); (rest -= weigh(about(static_cast<Id>(id)))) >= 0;) {
    ++id;
  }
  return static_cast<Id>(id);
}

/// A bell around the floor's level, cut short on the deep side.
Monster pick_monster(core::Stream& rolls, int level) {
  return pick_weighted<Monster>(rolls, [&](const content::MonsterKind& kind) {
    constexpr std::array weights{1, 3, 7, 12, 3};
    const int offset = kind.level - level + 3;
    return kind.group > 0 && offset >= 0 && offset < std::ssize(weights) ? weights[offset] : 0;
  });
}

Stack pick_item(core::Stream& rolls, int level, bool gear) {
  const Item item = pick_weighted<Item>(rolls, [&](const content::ItemKind& kind) {
    return is_gear(kind.category) == gear ? kind.frequency : 0;
  });
  const int quality = gear ? rolls.between(level - 1, level + 2) / 2 : 0;
  return {.kind = item, .quality = static_cast<std::uint8_t>(quality), .count = 1};
}

}  // namespace

void stock_monsters(Floor& floor, core::Stream& rolls) {
  constexpr int wandering_percent = 35;
  const content::PlaceKind& place = about(floor.place);
  if (place.keeper) {
    Actor keeper = make_monster(*place.keeper, about(*place.keeper).level, floor.goal);
    keeper.carries_ember = true;
    floor.actors.push_back(keeper);
  }
  const CellSet allowed = ~CellSet::disc(floor.arrival, calm_radius);
  CellSet lairs = floor.free_cells() & allowed;
  for (int group = 0; group < place.monster_groups && !lairs.empty(); ++group) {
    const Monster kind = pick_monster(rolls, place.level);
    const Point lair = pick_cell(lairs, rolls);
    const bool wanders =
        rolls.percent(wandering_percent) && !about(kind).tactics.contains(content::Tactic::ambush);
    CellSet beds = core::reachable(floor.map.passable(), lair, 2) & floor.free_cells() & allowed;
    lairs = lairs - CellSet::disc(lair, 3);
    for (int left = about(kind).group; left > 0 && !beds.empty() && !floor.actors.full(); --left) {
      const int level = std::max(about(kind).level, place.level - 1);
      Actor monster = make_monster(kind, level, pick_cell(beds, rolls));
      monster.awareness = wanders ? Awareness::wandering : Awareness::asleep;
      beds.erase(monster.at);
      floor.actors.push_back(monster);
    }
  }
}

void stock_loot(Floor& floor, core::Stream& rolls) {
  constexpr int pieces_of_gear = 2;
  constexpr int heaps_of_gold = 3;
  const content::PlaceKind& place = about(floor.place);
  CellSet spots = floor.free_cells() - floor.map.fixtures();
  spots.erase(floor.arrival);
  spots.erase(floor.goal);
  const auto scatter = [&](const Stack& stack) {
    const Point at = pick_cell(spots, rolls);
    spots.erase(at);
    floor.loot.push_back({.at = at, .stack = stack});
  };
  for (int item = 0; item < place.items; ++item) {
    scatter(pick_item(rolls, place.level, item < pieces_of_gear));
  }
  for (int heap = 0; heap < heaps_of_gold; ++heap) {
    const int coins = rolls.between(5 * place.level, 15 * place.level);
    scatter({.kind = Item::gold, .count = static_cast<std::uint8_t>(coins)});
  }
}

}  // namespace gloam::rules

#include <algorithm>

#include "game/core/paths/flood.hpp"
#include "game/rules/generation/stock/stock.hpp"

namespace gloam::rules::generation {
namespace {

using content::Artefact;
using content::Category;
using content::Item;

constexpr int flasks_in_a_zone = 2;
constexpr int choice_percent = 50;

struct Odds {
  Category category;
  int weight;
};

using OddsTable = core::FixedList<Odds, 6>;

constexpr OddsTable gear_odds{{Category::weapon, 22},    {Category::launcher, 6},
                              {Category::shield, 7},     {Category::armour, 32},
                              {Category::jewellery, 14}, {Category::lantern, 10}};
constexpr OddsTable consumable_odds{
    {Category::potion, 42}, {Category::scroll, 40}, {Category::wand, 12}, {Category::primer, 6}};

Stack pick_leaning(const OddsTable& odds, const content::Recipe& recipe, int level,
                   core::Stream& rolls) {
  const int row = pick_weighted(odds.size(), rolls, [&](int each) {
    return odds[each].weight * (recipe.leaning.contains(odds[each].category) ? 2 : 1);
  });
  return make_item(rolls, level, odds[row].category);
}

Stack heap_of_gold(int level, core::Stream& rolls) {
  return {.kind = Item::gold,
          .count = static_cast<std::uint16_t>(rolls.between(8 + level / 2, 20 + 2 * level))};
}

/// The world alone decides where each artefact lies, so that none is found twice.
std::vector<Artefact> artefacts_on(const FloorSpec& order) {
  // A descent visits one branch of each two, so the player can find about half of these.
  constexpr int in_a_world = 12;
  constexpr int deepest_branch = 19;
  const auto& stages = about(order.mode).stages;
  core::Stream rolls(order.world_key, "artefacts");
  std::vector<Artefact> found;
  for (int each = 1; each < content::count_of<Artefact>; ++each) {
    const auto artefact = static_cast<Artefact>(each);
    const bool exists = rolls.below(content::count_of<Artefact> - 1) < in_a_world;
    const int branch = rolls.below(2);
    const auto* home = std::find_if(stages.begin(), stages.end(), [&](const content::Stage& stage) {
      return stage.places.size() == 2 &&
             stage.level >= std::min(level_of(artefact), deepest_branch);
    });
    if (exists && home == &order.stage && home->places[branch] == order.id.place) {
      found.push_back(artefact);
    }
  }
  return found;
}

class Scatterer {
 public:
  Scatterer(FloorDraft& draft, core::Stream& rolls) : floor_(draft.floor), rolls_(rolls) {
    const Map& map = floor_.map;
    spots_ = (draft.walkable() - map.opaque() - map.water()) &
             (map.ground() | map.cells_of(Terrain::ice));
    spots_.erase(floor_.arrival);
    for (const Loot& loot : floor_.loot) {
      spots_.erase(loot.at);
    }
    // Loot goes in rooms and glades, where it is seen, and not in passages.
    roomy_ = inner(map.passable()).grown();
  }

  void drop(const Stack& stack) { drop(stack, roomy_); }

  void drop(const Stack& stack, const CellSet& area) {
    if (!spots_.empty() && !floor_.loot.full()) {
      const Point at = pick_cell(preferring(spots_ & area, spots_), rolls_);
      spots_.erase(at);
      floor_.loot.push_back({.at = at, .stack = stack});
    }
  }

  void offer_three_in_a_vault(int level) {
    constexpr int choices = 3;
    // The usual spots leave out vaults, whose cells are reserved.
    const Map& map = floor_.map;
    CellSet cells = floor_.vaults & map.ground() &
                    core::reachable(map.passable() - map.hazards(), floor_.arrival);
    for (const Loot& loot : floor_.loot) {
      cells.erase(loot.at);
    }
    if (cells.empty() || floor_.loot.size() + choices > most_loot) {
      return;
    }
    const Point at = pick_cell(cells, rolls_);
    for (int each = 0; each < choices; ++each) {
      floor_.loot.push_back(
          {.at = at, .stack = content::make_rule_changer(rolls_, level + 2), .is_choice = 1});
    }
  }

 private:
  Floor& floor_;
  core::Stream& rolls_;
  CellSet spots_;
  CellSet roomy_;
};

struct Quota {
  int gear = 0;
  int consumables = 0;
  int heaps = 0;
  int healing_percent = 0;
};

Quota quota_for(const FloorDraft& draft, core::Stream& rolls) {
  const FloorSpec& order = draft.order;
  if (order.is_ascent()) {
    return {.consumables = 2, .healing_percent = 50};
  }
  const int gear = rolls.between(1, 2);
  // Loot in the rooms of a stitched floor counts towards the quota. Loot in a vault is a bonus.
  const auto in_rooms =
      std::count_if(draft.floor.loot.begin(), draft.floor.loot.end(),
                    [&](const Loot& loot) { return !draft.floor.vaults.contains(loot.at); });
  const int consumables = std::max(rolls.between(2, 3) - static_cast<int>(in_rooms) / 2, 1);
  // A sprint grows two levels' worth on each floor.
  const int extra = order.is_delve() || order.mode == content::Mode::sprint ? 1 : 0;
  return {gear + extra, consumables + extra, 2 + extra, 25 + 50 * extra};
}

}  // namespace

void place_drawn_loot(FloorDraft& draft, core::Stream& rolls) {
  // Room is left for the quota, and for what is dropped in play.
  constexpr int most_drawn = 36;
  Floor& floor = draft.floor;
  for (const LootRequest& request : draft.loot) {
    if (floor.loot.size() >= most_drawn || !floor.map.passable().contains(request.at)) {
      continue;
    }
    const int level = std::max(draft.order.stage.level + request.deeper, 1);
    const Stack stack = request.kind == Item::gold ? heap_of_gold(level, rolls)
                        : request.kind             ? make_item(rolls, level, *request.kind)
                                                   : content::make_item(rolls, level);
    floor.loot.push_back({.at = request.at, .stack = stack});
  }
}

void place_common_loot(FloorDraft& draft, const content::Recipe& recipe, core::Stream& rolls) {
  const FloorSpec& order = draft.order;
  const int level = order.stage.level + (order.is_delve() ? 3 : 0);
  const Quota quota = quota_for(draft, rolls);
  const CellSet hoard = CellSet::disc(draft.goal, 2);
  Scatterer scatterer(draft, rolls);
  for (const Artefact artefact : artefacts_on(order)) {
    scatterer.drop(make_artefact(artefact), draft.floor.vaults.empty()
                                                ? ~CellSet::disc(draft.floor.arrival, 20)
                                                : grown_by(draft.floor.vaults, 3));
  }
  // Oil and food are short, so they come at fixed depths and no run of bad luck starves anybody.
  const int depth = order.stage.depth;
  if (order.is_branch() && (depth % 5 == 2 || depth % 5 == 4)) {
    scatterer.drop(make_item(rolls, level, Category::food));
  }
  // The Unlit has no fire to ease dread, so a lantern must stay open for longer there.
  const int flasks = order.id.place == content::Place::unlit ? 3
                     : order.is_branch()                     ? depth % 2
                                                             : 0;
  for (int each = 0; each < flasks; ++each) {
    scatterer.drop(content::plain_item(Item::oil));
  }
  // A zone has dangers of its own, and this is the reason to face them.
  for (int each = 0; each < flasks_in_a_zone && !draft.floor.zone.cells.empty(); ++each) {
    scatterer.drop(content::plain_item(Item::oil), CellSet::disc(draft.floor.zone.heart, 2));
  }
  if (!draft.floor.vaults.empty() && rolls.percent(choice_percent)) {
    scatterer.offer_three_in_a_vault(level);
  }
  for (int each = 0; each < quota.gear; ++each) {
    const Stack gear = pick_leaning(gear_odds, recipe, level, rolls);
    order.is_delve() ? scatterer.drop(gear, hoard) : scatterer.drop(gear);
  }
  for (int each = 0; each < quota.consumables; ++each) {
    scatterer.drop(pick_leaning(consumable_odds, recipe, level, rolls));
  }
  if (rolls.percent(quota.healing_percent)) {
    scatterer.drop(make_item(rolls, level, Item::healing));
  }
  for (int each = 0; each < quota.heaps; ++each) {
    scatterer.drop(heap_of_gold(level, rolls));
  }
}

}  // namespace gloam::rules::generation

#include <algorithm>

#include "game/core/paths/flood.hpp"
#include "game/rules/generation/stock/bestiary.hpp"
#include "game/rules/generation/stock/stock.hpp"

namespace gloam::rules::generation {
namespace {

using content::Monster;

/// Where monsters may still be put.
struct Lairs {
  CellSet land;
  CellSet water;

  explicit Lairs(const Works& works) {
    const Floor& floor = works.floor;
    const CellSet barred =
        Box{floor.arrival, floor.arrival}.inflated(calm_steps).cells() | works.reserved;
    land = floor.free_cells() - barred;
    water = (floor.map.water() & floor.map.hazards()) - barred;
    for (const Exit& exit : floor.exits) {
      land.erase(exit.at);
    }
    for (const Actor& actor : floor.actors) {
      water.erase(actor.at);
    }
  }

  CellSet& of(Monster kind) { return is_aquatic(kind) ? water : land; }
};

Habitat habitat_of(const Order& order, int deeper = 0) {
  const bool has_own_kinds = recipe_for(order.id.place) != nullptr || order.has_keeper();
  return {.place = has_own_kinds ? std::optional(order.id.place) : std::nullopt,
          .native_level = std::max(order.stage.native_level + deeper, 1),
          .level = order.stage.level + deeper + (order.is_delve() ? 1 : 0)};
}

int usual_might(const Order& order) {
  if (!order.is_branch()) {
    return order.is_ascent() ? 700 : 900;
  }
  return (1200 + 50 * order.stage.level) * order.scale() / 100;
}

bool is_full(const Floor& floor) { return floor.actors.size() > most_monsters; }

/// Puts a band in and round its leader's lair, and returns the might of those who found room.
int settle(Works& works, Lairs& lairs, const Band& band, Point lair, core::Stream& rolls) {
  constexpr int wandering_percent = 38;
  const Actor& leader = band[0];
  const bool stays = leader.has(content::Tactic::ambush) ||
                     leader.has(content::Tactic::guard_post) || leader[Attribute::rooted] > 0;
  const bool wanders = !stays && rolls.percent(wandering_percent);
  const CellSet camp =
      core::reachable(works.floor.map.passable() - works.floor.map.shut_doors(), lair, 2);
  int might = 0;
  for (Actor monster : band) {
    const CellSet beds = camp & lairs.of(monster.kind);
    if (beds.empty() || is_full(works.floor)) {
      continue;
    }
    monster.at = monster.goal = monster.post = beds.contains(lair) ? lair : pick_cell(beds, rolls);
    monster.awareness = wanders ? Awareness::wandering : Awareness::asleep;
    monster.heading = static_cast<std::uint8_t>(rolls.below(core::directions.size()));
    lairs.of(monster.kind).erase(monster.at);
    works.floor.actors.push_back(monster);
    might += might_of(monster);
  }
  return might;
}

/// Settles bands within an area until they add up to this much might.
void populate(Works& works, Habitat habitat, CellSet area, int might, core::Stream& rolls) {
  Lairs lairs(works);
  while (might > 0 && !is_full(works.floor) && !(lairs.land & area).empty()) {
    habitat.has_deep_water = !(lairs.water & area).empty();
    const Monster kind = pick_kind(habitat, rolls);
    const Point lair = pick_cell(lairs.of(kind) & area, rolls);
    might -= settle(works, lairs, muster(habitat, kind, rolls), lair, rolls);
    area -= CellSet::disc(lair, 3);
  }
}

void fulfil(Works& works, const MonsterRequest& request, core::Stream& rolls) {
  Floor& floor = works.floor;
  const bool is_fixed = recipe_for(floor.id.place) == nullptr;
  const bool is_too_near = !is_fixed && steps_between(request.at, floor.arrival) <= calm_steps;
  if (is_too_near || is_full(floor) || !floor.is_free(request.at)) {
    return;
  }
  const Habitat habitat = habitat_of(works.order, request.deeper);
  const Monster kind = request.kind ? *request.kind : pick_kind(habitat, rolls);
  // The drawing already says how much deeper the monster is, so its kind adds no levels.
  Actor monster =
      make_monster(kind, std::min(level_in(habitat, kind), std::max(habitat.level, 1)), request.at);
  monster.awareness = request.awareness;
  floor.actors.push_back(monster);
}

void place_uniques(Works& works, core::Stream& rolls) {
  const Order& order = works.order;
  Lairs lairs(works);
  for (const Monster id : content::all<Monster>) {
    const content::MonsterKind& kind = about(id);
    if (!kind.unique || kind.haunts.empty() || kind.haunts[0] != order.id.place ||
        kind.level != order.stage.depth) {
      continue;
    }
    const CellSet remote = lairs.of(id) - CellSet::disc(works.floor.arrival, 16);
    const CellSet spots =
        preferring(preferring(remote & inner(works.floor.map.passable()), remote), lairs.of(id));
    if (!spots.empty()) {
      const Point lair = pick_cell(spots, rolls);
      settle(works, lairs, muster(habitat_of(order), id, rolls), lair, rolls);
    }
  }
}

}  // namespace

void place_named_monsters(Works& works, core::Stream& rolls) {
  const Order& order = works.order;
  if (order.has_keeper() && order.is_branch()) {
    Actor keeper = make_monster(Monster::keeper, order.stage.level + 2, works.goal);
    keeper.carries_ember = true;
    works.floor.actors.push_back(keeper);
  }
  if (order.mode == content::Mode::descent && order.is_branch()) {
    place_uniques(works, rolls);
  }
  for (const MonsterRequest& request : works.monsters) {
    fulfil(works, request, rolls);
  }
}

void place_common_monsters(Works& works, int percent, core::Stream& rolls) {
  const Order& order = works.order;
  Floor& floor = works.floor;
  const int usual = usual_might(order);
  int might = usual * percent / 100;
  for (Handle handle = 1; handle < floor.actors.size(); ++handle) {
    // A vault is a fight that the player may decline, so it counts for less.
    might -=
        might_of(floor.actors[handle]) / (floor.vaults.contains(floor.actors[handle].at) ? 4 : 1);
  }
  if (!floor.zone.cells.empty()) {
    Habitat zone = habitat_of(order, order.stage.level < 6 ? 1 : rolls.between(1, 2));
    zone.leeway = 0;
    zone.place = floor.zone.of;
    const int first = floor.actors.size();
    populate(works, zone, floor.zone.cells, usual / 4, rolls);
    for (Handle handle = static_cast<Handle>(first); handle < floor.actors.size(); ++handle) {
      floor.actors[handle].is_of_zone = true;
    }
    might -= usual / 5;
  }
  populate(works, habitat_of(order), CellSet::interior() - floor.zone.cells,
           std::max(might, usual / 3), rolls);
}

}  // namespace gloam::rules::generation

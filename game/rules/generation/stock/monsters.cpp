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

  explicit Lairs(const FloorDraft& draft) {
    const Floor& floor = draft.floor;
    const CellSet barred =
        Box{floor.arrival, floor.arrival}.inflated(calm_steps).cells() | draft.reserved;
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

Habitat habitat_of(const FloorSpec& order, int deeper = 0) {
  const bool has_own_kinds = recipe_for(order.id.place) != nullptr || order.has_keeper();
  return {.place = has_own_kinds ? std::optional(order.id.place) : std::nullopt,
          .native_level = std::max(order.stage.native_level + deeper, 1),
          .level = order.stage.level + deeper + (order.is_delve() ? 1 : 0)};
}

int usual_might(const FloorSpec& order) {
  if (!order.is_branch()) {
    return order.is_ascent() ? 600 : 650;
  }
  return (950 + 10 * order.stage.level) * order.scale() / 100;
}

bool is_full(const Floor& floor) { return floor.actors.size() > most_monsters; }

/// Puts a band in and round its leader's lair, and returns the might of those who found room.
int settle(FloorDraft& draft, Lairs& lairs, const Band& band, Point lair, core::Stream& rolls) {
  constexpr int wandering_percent = 38;
  const Actor& leader = band[0];
  const bool stays = leader.has(content::Tactic::ambush) ||
                     leader.has(content::Tactic::guard_post) || leader[Attribute::rooted] > 0;
  const bool wanders = !stays && rolls.percent(wandering_percent);
  const CellSet camp =
      core::reachable(draft.floor.map.passable() - draft.floor.map.shut_doors(), lair, 2);
  int might = 0;
  for (Actor monster : band) {
    const CellSet beds = camp & lairs.of(monster.kind);
    if (beds.empty() || is_full(draft.floor)) {
      continue;
    }
    monster.at = monster.goal = monster.post = beds.contains(lair) ? lair : pick_cell(beds, rolls);
    monster.awareness = wanders ? Awareness::wandering : Awareness::asleep;
    monster.heading = static_cast<std::uint8_t>(rolls.below(core::directions.size()));
    lairs.of(monster.kind).erase(monster.at);
    draft.floor.actors.push_back(monster);
    might += might_of(monster);
  }
  return might;
}

/// Settles bands within an area until they add up to this much might.
void populate(FloorDraft& draft, Habitat habitat, CellSet area, int might, core::Stream& rolls) {
  Lairs lairs(draft);
  while (might > 0 && !is_full(draft.floor) && !(lairs.land & area).empty()) {
    habitat.has_deep_water = !(lairs.water & area).empty();
    const Monster kind = pick_kind(habitat, rolls);
    const Point lair = pick_cell(lairs.of(kind) & area, rolls);
    might -= settle(draft, lairs, muster(habitat, kind, rolls), lair, rolls);
    area -= CellSet::disc(lair, 3);
  }
}

void fulfil(FloorDraft& draft, const MonsterRequest& request, core::Stream& rolls) {
  Floor& floor = draft.floor;
  const bool is_fixed = recipe_for(floor.id.place) == nullptr;
  const bool is_too_near = !is_fixed && steps_between(request.at, floor.arrival) <= calm_steps;
  if (is_too_near || is_full(floor) || !floor.is_free(request.at)) {
    return;
  }
  const Habitat habitat = habitat_of(draft.order, request.deeper);
  const Monster kind = request.kind ? *request.kind : pick_kind(habitat, rolls);
  // The drawing already says how much deeper the monster is, so its kind adds no levels.
  Actor monster =
      make_monster(kind, std::min(level_in(habitat, kind), std::max(habitat.level, 1)), request.at);
  monster.awareness = request.awareness;
  floor.actors.push_back(monster);
}

void place_uniques(FloorDraft& draft, core::Stream& rolls) {
  const FloorSpec& order = draft.order;
  Lairs lairs(draft);
  for (const Monster id : content::all<Monster>) {
    const content::MonsterKind& kind = about(id);
    if (!kind.unique || kind.haunts.empty() || kind.haunts[0] != order.id.place ||
        kind.level != order.stage.depth) {
      continue;
    }
    const CellSet remote = lairs.of(id) - CellSet::disc(draft.floor.arrival, 16);
    const CellSet spots =
        preferring(preferring(remote & inner(draft.floor.map.passable()), remote), lairs.of(id));
    if (!spots.empty()) {
      const Point lair = pick_cell(spots, rolls);
      settle(draft, lairs, muster(habitat_of(order), id, rolls), lair, rolls);
    }
  }
}

}  // namespace

void place_named_monsters(FloorDraft& draft, core::Stream& rolls) {
  const FloorSpec& order = draft.order;
  if (order.has_keeper() && order.is_branch()) {
    Actor keeper = make_monster(Monster::keeper, order.stage.level + 2, draft.goal);
    keeper.carries_ember = true;
    draft.floor.actors.push_back(keeper);
  }
  if (order.mode == content::Mode::descent && order.is_branch()) {
    place_uniques(draft, rolls);
  }
  for (const MonsterRequest& request : draft.monsters) {
    fulfil(draft, request, rolls);
  }
}

void place_common_monsters(FloorDraft& draft, int percent, core::Stream& rolls) {
  const FloorSpec& order = draft.order;
  Floor& floor = draft.floor;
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
    populate(draft, zone, floor.zone.cells, usual / 4, rolls);
    for (Handle handle = static_cast<Handle>(first); handle < floor.actors.size(); ++handle) {
      floor.actors[handle].is_of_zone = true;
    }
    might -= usual / 5;
  }
  populate(draft, habitat_of(order), CellSet::interior() - floor.zone.cells,
           std::max(might, usual / 3), rolls);
}

}  // namespace gloam::rules::generation

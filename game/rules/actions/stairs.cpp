#include "game/rules/actions/stairs.hpp"

#include <algorithm>
#include <span>

#include "game/core/paths/flood.hpp"
#include "game/rules/actions/lost_lanterns.hpp"
#include "game/rules/actions/pack.hpp"
#include "game/rules/character/merit.hpp"
#include "game/rules/character/possession.hpp"
#include "game/rules/combat/attack.hpp"
#include "game/rules/combat/harm.hpp"
#include "game/rules/combat/statuses.hpp"
#include "game/rules/generation/make_floor.hpp"
#include "game/rules/party/members.hpp"
#include "game/rules/senses/sight.hpp"
#include "game/rules/terrain/footing.hpp"

namespace gloam::rules {
namespace {

using content::Role;

/// Dead and conjured monsters are not stored.
void store_floor(World& world) {
  StoredFloor left{.site = static_cast<const Site&>(world.floor())};
  for (Handle handle = world.party_size(); handle < world.floor().actors.size(); ++handle) {
    Actor monster = world.actor(handle);
    if (monster.is_alive() && !(monster.is_conjured && monster.lease > 0)) {
      // Monsters left behind regain their stamina, so that resting a floor away gains nothing.
      monster.stamina = monster[Attribute::stamina];
      monster.poise = PreparedAttack::none;
      monster.side = Side::dungeon;
      monster.lease = 0;
      monster.engaged = {};
      left.monsters.push_back(monster);
    }
  }
  left.monsters.shrink_to_fit();
  core::Hasher hasher;
  left.site.hash_into(hasher);
  hasher.add_list(left.monsters);
  left.digest = hasher.digest();
  world.stored.push_back(std::make_shared<const StoredFloor>(std::move(left)));
}

/// Puts the floor in play for the player, with a place among its actors for each member.
void bring_into_play(World& world, const Site& site, std::span<const Actor> monsters) {
  // Members share floors, so whoever leaves a companion always finds a place free.
  const auto is_taken = [&](int index) {
    return std::ranges::count(world.party, index, &Character::floor) >
           (index == world.character().floor ? 1 : 0);
  };
  int index = world.character().floor;
  while (is_taken(index)) {
    index = (index + 1) % world.party_size();
  }
  world.character().floor = index;
  Floor& floor = world.floor();
  static_cast<Site&>(floor) = site;
  floor.actors.clear();
  while (floor.actors.size() < world.party_size()) {
    floor.actors.push_back({});
  }
  for (const Actor& monster : monsters) {
    if (!floor.actors.full()) {
      floor.actors.push_back(monster);
    }
  }
}

void load_floor(World& world, FloorId id) {
  const auto found =
      std::ranges::find(world.stored, id, [](const auto& floor) { return floor->site.id; });
  bring_into_play(world, (*found)->site, (*found)->monsters);
  world.stored.erase(found);
}

void make_new_floor(World& world, FloorId id, FloorId way_back) {
  Floor floor = make_floor(world.world_key, world.mode, id);
  for (Exit& exit : floor.exits) {
    exit.to = exit.way == Way::back ? way_back : exit.to;
  }
  if (const Role role = about(id.place).role;
      world.party_size() > 1 && role != Role::town && role != Role::arena) {
    add_brazier_for_party(floor);
  }
  // Each member burns oil and eats, so there is as much of both for each as for a lone player.
  for (Loot& loot : floor.loot) {
    if (const auto category = loot.stack.category();
        category == content::Category::oil || category == content::Category::food) {
      loot.stack.count = word(loot.stack.count * world.party_size());
    }
  }
  const std::span monsters(floor.actors.begin() + 1, floor.actors.end());
  for (Actor& monster : monsters) {
    world.toughen(monster);
  }
  bring_into_play(world, floor, monsters);
}

void schedule_monsters(World& world) {
  for (Handle handle = world.party_size(); handle < most_actors; ++handle) {
    if (handle < world.floor().actors.size() &&
        world.actor(handle).awareness != Awareness::asleep) {
      world.scheduler().schedule(handle, 2 * ticks_per_turn);
    } else {
      world.scheduler().remove(handle);
    }
    world.in_play().next_upkeep[handle] = world.scheduler().time_of(handle);
  }
}

/// Whoever left a fight to rest on another floor finds their foes rested too.
void refresh_old_foes(World& world) {
  for (Actor& monster : world.floor().actors) {
    if (monster.is_pursuing() && monster.engaged.contains(world.seat())) {
      monster.stamina = monster[Attribute::stamina];
    }
  }
}

Point way_in(const Floor& floor, FloorId from) {
  const auto* exit = std::ranges::find(floor.exits, from, &Exit::to);
  return exit != floor.exits.end() ? exit->at : floor.arrival;
}

Point landing_place(const Floor& floor, Point wanted) {
  CellSet near = CellSet::of(wanted);
  const CellSet free = floor.free_cells();
  while ((near & free).empty()) {
    near = core::spread(near, floor.map.passable()) ? near : near.grown();
  }
  return (near & free).nth(0);
}

void put_on_floor(World& world, const Traveller& traveller, Point cell) {
  world.player() = traveller.actor;
  world.player().at = cell;
  world.scheduler().schedule(world.seat(), traveller.action_delay);
  world.scheduler().schedule(clock_handle(world.seat()), traveller.clock_delay);
  Character& character = world.character();
  character.floor_turns = world.floor().turns_spent;
  character.scent = {};
  character.senses = {};
  character.flashes.clear();
  if (world.is_ember_taken && world.place().role == Role::hearth) {
    receive_ember(world);
  }
}

int furthest_stage_of(const World& world) {
  int furthest = -1;
  for (const Character& member : world.party) {
    furthest = std::max(furthest, member.hero.furthest_stage);
  }
  return furthest;
}

void tell_of_new_floor(World& world, bool is_new_place) {
  const Floor& floor = world.floor();
  world.report_to_timeline({.amount = word(world.depth()),
                            .kind = EventKind::arrived,
                            .detail = byte(floor.id.place),
                            .extra = byte(is_new_place)});
  for (const Feeling feeling : floor.feelings) {
    world.report({.kind = EventKind::felt, .detail = byte(feeling)});
  }
  if (!floor.zone.cells.empty()) {
    world.report({.kind = EventKind::zone_felt, .detail = byte(floor.zone.of)});
  }
}

void reward_new_stage(World& world) {
  constexpr int healing_percent = 35;
  Hero& hero = world.hero();
  Actor& player = world.player();
  hero.furthest_stage = world.floor().id.stage;
  hero.deepest = std::max(hero.deepest, world.stage().depth);
  if (const int gain = heal(player, player[Attribute::health] * healing_percent / 100); gain > 0) {
    world.report({.amount = word(gain), .kind = EventKind::rested_on_stairs});
  }
  refresh(player, player[Attribute::stamina]);
  earn_points(world, world.stage().points, Merit::floor);
  review_bounties(world);
  count_demons_floor(world);
  hero.has_cheated_death = false;
  hero.foes_talked_round = 0;
  hero.shades_raised = 0;
  hero.dread = 0;
  if (player[Attribute::waylight] > 0) {
    remember(world, (world.floor().map.passable() | world.floor().map.gaps()).grown(), false);
  }
}

void suffer_parting_blows(World& world) {
  for (Handle handle = world.party_size(); handle < world.floor().actors.size(); ++handle) {
    const Actor& monster = world.actor(handle);
    if (monster.is_pursuing() && !monster.is_helpless() &&
        steps_between(monster.at, world.player().at) == 1) {
      attack(world, handle, world.seat(), Blow::plain);
    }
  }
}

}  // namespace

Refusal why_not_take(const World& world, const Site& site, const Exit& exit) {
  const Role role = about(site.id.place).role;
  if (world.hero().has_ember) {
    return exit.way == Way::onward && role != Role::town ? Refusal::none : Refusal::no_way_back;
  }
  if (exit.way != Way::onward || role == Role::yard) {
    return Refusal::none;
  }
  if (role == Role::hearth) {
    return Refusal::needs_ember;
  }
  // Only one floor of each stage may be entered, or players could farm the easy half of each tier.
  return world.has_visited(exit.to) || exit.to.stage > furthest_stage_of(world)
             ? Refusal::none
             : Refusal::way_sealed;
}

Result take_exit(World& world) {
  const Exit* found = world.floor().exit_at(world.player().at);
  if (found == nullptr) {
    return refused(Refusal::no_stairs);
  }
  const Exit exit = *found;
  if (const Refusal why = why_not_take(world, world.floor(), exit); why != Refusal::none) {
    return refused(why);
  }
  suffer_parting_blows(world);
  if (!world.player().is_alive()) {
    return spent(ticks_per_turn);
  }
  if (world.place().role == Role::yard) {
    world.end(Outcome::won);
  } else {
    enter_floor(world, exit.to);
  }
  return spent(ticks_per_turn);
}

void close_portal(World& world, Point cell) {
  const Exit* exit = world.floor().exit_at(cell);
  // A portal that has been crossed stays open, because it may be the only way on once the stairs
  // beside it are sealed.
  if (exit != nullptr && exit->way == Way::portal && !world.has_visited(exit->to)) {
    world.floor().exits.erase(static_cast<int>(exit - world.floor().exits.begin()));
    world.change_terrain(cell, Terrain::floor);
  }
}

std::optional<FloorId> floor_below(const World& world) {
  for (const Exit& exit : world.floor().exits) {
    if (exit.way == Way::onward && world.place().role == Role::branch &&
        why_not_take(world, world.floor(), exit) == Refusal::none) {
      return exit.to;
    }
  }
  return std::nullopt;
}

void fall_if_unsupported(World& world) {
  constexpr int fall_percent = 25;
  const Actor& player = world.player();
  if (world.floor().map[player.at] != Terrain::chasm || player[Attribute::flying] > 0 ||
      !player.is_alive() || world.is_over()) {
    return;
  }
  if (const auto below = floor_below(world)) {
    enter_floor(world, *below);
    hurt_by_peril(world, world.seat(), Peril::fall, fall_percent);
  }
}

Traveller lift_player(World& world) {
  core::Scheduler& scheduler = world.scheduler();
  const Handle clock = clock_handle(world.seat());
  Traveller traveller{.actor = world.player()};
  if (scheduler.contains(clock)) {
    traveller.action_delay = std::max(scheduler.delay_of(world.seat()), 0);
    traveller.clock_delay = scheduler.delay_of(clock);
  }
  scheduler.remove(world.seat());
  scheduler.remove(clock);
  world.player().health = 0;
  return traveller;
}

void set_player_down(World& world, const Traveller& traveller, Point wanted) {
  const bool has_room =
      can_stand(world.floor().map, traveller.actor, wanted) && !world.floor().actor_at(wanted);
  put_on_floor(world, traveller, has_room ? wanted : landing_place(world.floor(), wanted));
  update_senses(world);
}

void join_companion(World& world, const Traveller& traveller, int seat) {
  if (!world.companion_on(world.floor().id)) {
    store_floor(world);
  }
  world.character().floor = world.party[seat].floor;
  set_player_down(world, traveller, world.actor(seat).at);
}

void start_floor(World& world) {
  schedule_monsters(world);
  Traveller traveller = lift_player(world);
  traveller.action_delay = 0;
  put_on_floor(world, traveller, traveller.actor.at);
  update_senses(world);
}

void enter_floor(World& world, FloorId id) {
  constexpr int points_for_a_delve = 2;
  const FloorId left = world.floor().id;
  const bool is_first = !world.has_begun();
  const std::optional<int> companion = world.companion_on(id);
  const bool is_new = !companion && world.stored_floor(id) == nullptr;
  const bool is_further = id.stage > world.hero().furthest_stage;
  const bool leaves_delve = !is_first && world.place().role == Role::delve;
  const bool is_last_out = !is_first && !world.companion_on(left);

  if (!is_first && (is_new || is_further || leaves_delve)) {
    credit_those_slipped_past(world);
  }
  Traveller traveller = lift_player(world);
  traveller.action_delay = 0;
  // A side delve is not stored at all.
  if (is_last_out && !leaves_delve) {
    store_floor(world);
  }
  if (companion) {
    world.character().floor = world.party[*companion].floor;
    refresh_old_foes(world);
  } else {
    is_new ? make_new_floor(world, id, is_first ? id : left) : load_floor(world, id);
    schedule_monsters(world);
  }
  const Floor& floor = world.floor();
  put_on_floor(world, traveller,
               landing_place(floor, is_new || is_first ? floor.arrival : way_in(floor, left)));

  // Everybody knows their own town, and the pit that they have watched from the benches.
  if (is_new && (world.place().role == Role::town || world.place().role == Role::arena)) {
    remember(world, floor.map.passable().grown(), true);
  }
  if (is_new || is_further) {
    tell_of_new_floor(world, is_first || left.place != id.place);
  } else {
    world.report(
        {.amount = word(world.depth()), .kind = EventKind::returned, .detail = byte(id.place)});
  }
  world.tell(world.companions(), {.amount = word(world.depth()),
                                  .kind = is_first ? EventKind::set_out : EventKind::went_on,
                                  .detail = byte(id.place)});
  if (leaves_delve && is_last_out) {
    const auto* portal = std::ranges::find(floor.exits, left, &Exit::to);
    if (portal != floor.exits.end()) {
      close_portal(world, portal->at);
    }
    world.report({.kind = EventKind::delve_closed, .detail = byte(left.place)});
  }
  if (is_further) {
    reward_new_stage(world);
  } else if (is_new && world.place().role == Role::delve) {
    earn_points(world, points_for_a_delve, Merit::floor);
  }
  arrive_with_lanterns(world, is_new);
  update_senses(world);
}

}  // namespace gloam::rules

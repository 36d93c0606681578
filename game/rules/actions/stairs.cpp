#include "game/rules/actions/stairs.hpp"

#include <algorithm>

#include "game/core/paths/flood.hpp"
#include "game/rules/actions/lost_lanterns.hpp"
#include "game/rules/character/merit.hpp"
#include "game/rules/character/possession.hpp"
#include "game/rules/combat/attack.hpp"
#include "game/rules/combat/harm.hpp"
#include "game/rules/combat/statuses.hpp"
#include "game/rules/generation/make_floor.hpp"
#include "game/rules/senses/sight.hpp"

namespace gloam::rules {
namespace {

using content::Role;

/// Dead and conjured monsters are not stored, and a side delve is not stored at all.
void store_floor(World& world) {
  StoredFloor left{.site = static_cast<const Site&>(world.floor)};
  for (Handle handle = 1; handle < world.floor.actors.size(); ++handle) {
    Actor monster = world.actor(handle);
    if (monster.is_alive() && !(monster.is_conjured && monster.lease > 0)) {
      // Monsters left behind regain their stamina, so that resting a floor away gains nothing.
      monster.stamina = monster[Attribute::stamina];
      monster.poise = PreparedAttack::none;
      monster.side = Side::dungeon;
      monster.lease = 0;
      left.monsters.push_back(monster);
    }
  }
  left.monsters.shrink_to_fit();
  core::Hasher hasher;
  left.site.hash_into(hasher);
  hasher.add_list(left.monsters);
  left.digest = hasher.digest();
  if (world.place().role != Role::delve) {
    world.stored.push_back(std::make_shared<const StoredFloor>(std::move(left)));
  }
}

void load_floor(World& world, FloorId id) {
  const auto found =
      std::ranges::find(world.stored, id, [](const auto& floor) { return floor->site.id; });
  static_cast<Site&>(world.floor) = (*found)->site;
  world.floor.actors = {Actor{}};
  for (const Actor& monster : (*found)->monsters) {
    world.floor.actors.push_back(monster);
  }
  world.stored.erase(found);
}

Point landing_place(const Floor& floor, const FloorId* from) {
  const auto* exit = std::ranges::find_if(
      floor.exits, [&](const Exit& one) { return from != nullptr && one.to == *from; });
  CellSet near = CellSet::of(exit != floor.exits.end() ? exit->at : floor.arrival);
  const CellSet free = floor.free_cells();
  while ((near & free).empty()) {
    near = core::spread(near, floor.map.passable()) ? near : near.grown();
  }
  return (near & free).nth(0);
}

void tell_of_new_floor(World& world, bool is_new_place) {
  const Floor& floor = world.floor;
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
  Hero& hero = world.hero;
  Actor& player = world.player();
  hero.furthest_stage = world.floor.id.stage;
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
    remember(world, (world.floor.map.passable() | world.floor.map.gaps()).grown(), false);
  }
}

void suffer_parting_blows(World& world) {
  for (Handle handle = 1; handle < world.floor.actors.size(); ++handle) {
    const Actor& monster = world.actor(handle);
    if (monster.is_pursuing() && !monster.is_helpless() &&
        steps_between(monster.at, world.player().at) == 1) {
      attack(world, handle, player_handle, Blow::plain);
    }
  }
}

}  // namespace

Refusal why_not_take(const World& world, const Site& site, const Exit& exit) {
  const Role role = about(site.id.place).role;
  if (world.hero.has_ember) {
    return exit.way == Way::onward && role != Role::town ? Refusal::none : Refusal::no_way_back;
  }
  if (exit.way != Way::onward || role == Role::yard) {
    return Refusal::none;
  }
  if (role == Role::hearth) {
    return Refusal::needs_ember;
  }
  // Only one floor of each stage may be entered, or players could farm the easy half of each tier.
  const bool was_visited = world.stored_floor(exit.to) != nullptr || exit.to == world.floor.id;
  return was_visited || exit.to.stage > world.hero.furthest_stage ? Refusal::none
                                                                  : Refusal::way_sealed;
}

Result take_exit(World& world) {
  const Exit* found = world.floor.exit_at(world.player().at);
  if (found == nullptr) {
    return refused(Refusal::no_stairs);
  }
  const Exit exit = *found;
  if (const Refusal why = why_not_take(world, world.floor, exit); why != Refusal::none) {
    return refused(why);
  }
  suffer_parting_blows(world);
  if (world.is_over()) {
    return spent(ticks_per_turn);
  }
  if (world.place().role == Role::yard) {
    world.fate.outcome = Outcome::won;
  } else {
    enter_floor(world, exit.to);
  }
  return spent(ticks_per_turn);
}

void close_portal(World& world, Point cell) {
  const Exit* exit = world.floor.exit_at(cell);
  // A portal that has been crossed stays open, because it may be the only way on once the stairs
  // beside it are sealed.
  if (exit != nullptr && exit->way == Way::portal && world.stored_floor(exit->to) == nullptr) {
    world.floor.exits.erase(static_cast<int>(exit - world.floor.exits.begin()));
    world.change_terrain(cell, Terrain::floor);
  }
}

std::optional<FloorId> floor_below(const World& world) {
  for (const Exit& exit : world.floor.exits) {
    if (exit.way == Way::onward && world.place().role == Role::branch &&
        why_not_take(world, world.floor, exit) == Refusal::none) {
      return exit.to;
    }
  }
  return std::nullopt;
}

void fall_if_unsupported(World& world) {
  constexpr int fall_percent = 25;
  const Actor& player = world.player();
  if (world.floor.map[player.at] != Terrain::chasm || player[Attribute::flying] > 0 ||
      world.is_over()) {
    return;
  }
  if (const auto below = floor_below(world)) {
    enter_floor(world, *below);
    hurt_by_peril(world, player_handle, Peril::fall, fall_percent);
  }
}

void start_floor(World& world) {
  for (Handle handle = 1; handle < most_actors; ++handle) {
    if (handle < world.floor.actors.size() && world.actor(handle).awareness != Awareness::asleep) {
      world.scheduler.schedule(handle, 2 * ticks_per_turn);
    } else {
      world.scheduler.remove(handle);
    }
  }
  world.scheduler.schedule(player_handle, 0);
  if (!world.scheduler.contains(clock_handle)) {
    world.scheduler.schedule(clock_handle, ticks_per_turn - 1);
  }
  world.scent = {};
  world.senses = {};
  world.flashes.clear();
  update_senses(world);
}

void enter_floor(World& world, FloorId id) {
  constexpr int points_for_a_delve = 2;
  const FloorId left = world.floor.id;
  const bool is_first = !world.has_begun();
  const bool is_new = world.stored_floor(id) == nullptr;
  const bool leaves_delve = !is_first && world.place().role == Role::delve;
  if (!is_first) {
    if (is_new || leaves_delve) {
      credit_those_slipped_past(world);
    }
    store_floor(world);
  }
  Actor player = world.player();
  if (is_new) {
    world.floor = make_floor(world.world_key, world.mode, id);
    for (Exit& exit : world.floor.exits) {
      exit.to = exit.way == Way::back ? (is_first ? id : left) : exit.to;
    }
  } else {
    load_floor(world, id);
  }
  world.player().health = 0;
  player.at = landing_place(world.floor, is_new ? nullptr : &left);
  world.player() = player;
  world.senses = {};
  if (is_new) {
    // Everybody knows their own town, and the pit that they have watched from the benches.
    if (world.place().role == Role::town || world.place().role == Role::arena) {
      remember(world, world.floor.map.passable().grown(), true);
    }
    tell_of_new_floor(world, is_first || left.place != id.place);
  } else {
    world.report(
        {.amount = word(world.depth()), .kind = EventKind::returned, .detail = byte(id.place)});
  }
  if (leaves_delve) {
    const auto* portal = std::ranges::find(world.floor.exits, left, &Exit::to);
    if (portal != world.floor.exits.end()) {
      close_portal(world, portal->at);
    }
    world.report({.kind = EventKind::delve_closed, .detail = byte(left.place)});
  }
  if (id.stage > world.hero.furthest_stage) {
    reward_new_stage(world);
  } else if (is_new && world.place().role == Role::delve) {
    earn_points(world, points_for_a_delve, Merit::floor);
  }
  arrive_with_lanterns(world, is_new);
  start_floor(world);
}

}  // namespace gloam::rules

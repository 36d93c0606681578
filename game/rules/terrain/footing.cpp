#include "game/rules/terrain/footing.hpp"

#include <utility>

#include "game/core/paths/flood.hpp"
#include "game/rules/actions/pack.hpp"
#include "game/rules/actions/stairs.hpp"
#include "game/rules/character/languages.hpp"
#include "game/rules/character/merit.hpp"
#include "game/rules/character/upkeep.hpp"
#include "game/rules/combat/death.hpp"
#include "game/rules/combat/harm.hpp"
#include "game/rules/combat/statuses.hpp"
#include "game/rules/senses/awareness.hpp"
#include "game/rules/senses/sight.hpp"
#include "game/rules/terrain/elements.hpp"
#include "game/rules/terrain/traps.hpp"

namespace gloam::rules {
namespace {

void wade(World& world, Handle handle) {
  constexpr int drying_turns = 3;
  const Actor& actor = world.actor(handle);
  give_status(world, handle, Status::wet, drying_turns);
  if (world.floor().map[actor.at] == Terrain::deep_water && actor[Attribute::swimming] <= 0 &&
      actor[Attribute::aquatic] <= 0) {
    give_status(world, handle, Status::doused, drying_turns + 1);
  }
}

void blunder_into_web(World& world, Handle handle) {
  constexpr int felt_steps = 10;
  const Point at = world.actor(handle).at;
  world.change_terrain(at, Terrain::floor);
  give_status(world, handle, Status::held, 3);
  for (Handle other = world.party_size();
       world.is_member(handle) && other < world.floor().actors.size(); ++other) {
    const Actor& spinner = world.actor(other);
    if (spinner.is_alive() && spinner[Attribute::web_walking] > 0 &&
        steps_between(spinner.at, at) <= felt_steps) {
      send_to_look(world, other, at);
    }
  }
}

void touch_ground(World& world, Handle handle) {
  const Actor& actor = world.actor(handle);
  const Terrain terrain = world.floor().map[actor.at];
  if (world.floor().map.water().contains(actor.at)) {
    wade(world, handle);
  } else if (actor.has(Status::burning) && about(terrain).tinder > 0) {
    ignite(world, actor.at);
  } else if (terrain == Terrain::fire) {
    give_status(world, handle, Status::burning, 3);
  } else if (terrain == Terrain::web && actor[Attribute::web_walking] <= 0) {
    blunder_into_web(world, handle);
  } else if (is_trap(terrain) && actor[Attribute::trap_sense] <= 0) {
    spring_trap(world, handle);
  } else if (world.floor().map.gaps().contains(actor.at) && !world.is_member(handle)) {
    const Event fall{.kind = EventKind::fell, .detail = byte(terrain)};
    world.report(fall, handle);
    die(world, handle, fall);
  }
}

void player_arrives(World& world) {
  Floor& floor = world.floor();
  const Point at = world.player().at;
  update_senses(world);
  if (floor.map.water().contains(at)) {
    fill_flask(world);
  }
  if (!floor.vault_was_entered && floor.vaults.contains(at)) {
    floor.vault_was_entered = true;
    world.report_to_timeline({.kind = EventKind::entered_vault, .detail = byte(floor.id.place)});
    advance_bounties(world, BountyGoal::enter_vaults);
  }
  if (floor.map[at] == Terrain::inscription) {
    read_inscription(world);
  }
  gather_underfoot(world);
}

void arrive(World& world, Handle handle) {
  const Viewpoint viewpoint(world, handle);

  Actor& actor = world.actor(handle);
  if (!actor.is_alive()) {
    return;
  }
  // Moving cancels a prepared blow or chant, which was aimed from the old cell.
  actor.poise = PreparedAttack::none;
  if (world.floor().map[actor.at] == Terrain::tall_grass) {
    world.change_terrain(actor.at, Terrain::grass);
  }
  if (world.is_member(handle)) {
    world.senses().line_is_stale = true;
    player_arrives(world);
  }
  if (actor[Attribute::flying] <= 0 && actor.is_alive() && !world.is_over()) {
    touch_ground(world, handle);
  }
}

bool can_be_pushed_into(const World& world, Handle handle, Point cell) {
  const Actor& actor = world.actor(handle);
  if (world.floor().actor_at(cell)) {
    return false;
  }
  if (can_stand(world.floor().map, actor, cell) || !world.floor().map.gaps().contains(cell)) {
    return can_stand(world.floor().map, actor, cell);
  }
  // No single blow may end the game, or put the ember out of reach.
  return world.is_member(handle) ? world.floor().map[cell] == Terrain::chasm && floor_below(world)
                                 : !actor.is_unique();
}

}  // namespace

bool can_stand(const Map& map, const Actor& actor, Point cell) {
  if (actor[Attribute::aquatic] > 0) {
    return map.water().contains(cell);
  }
  return (map.passable().contains(cell) && !map.shut_doors().contains(cell)) ||
         (actor[Attribute::flying] > 0 && map.gaps().contains(cell));
}

bool is_on_the_mainland(const Floor& floor, Point cell) {
  return core::reachable(floor.map.passable(), floor.arrival).contains(cell);
}

void move_to(World& world, Handle handle, Point cell) {
  world.actor(handle).at = cell;
  arrive(world, handle);
}

void change_places(World& world, Handle one, Handle other) {
  std::swap(world.actor(one).at, world.actor(other).at);
  arrive(world, one);
  arrive(world, other);
}

void apply_ground_effects(World& world, Handle handle) {
  const Actor& actor = world.actor(handle);
  const Terrain terrain = world.floor().map[actor.at];
  if (terrain == Terrain::floor || actor[Attribute::flying] > 0) {
    return;
  }
  if (terrain == Terrain::fire || terrain == Terrain::lava) {
    const bool is_lava = terrain == Terrain::lava;
    hurt_by_peril(world, handle, is_lava ? Peril::lava : Peril::fire, is_lava ? 20 : 4,
                  content::DamageType::fire);
  }
  if (actor.is_alive() && terrain != Terrain::web && !is_trap(terrain) &&
      (actor.awareness != Awareness::asleep || terrain == Terrain::fire)) {
    touch_ground(world, handle);
  }
}

void push(World& world, Handle handle, Point source, int steps) {
  constexpr int collision_percent = 8;
  const Actor& actor = world.actor(handle);
  if (actor.at == source || actor[Attribute::rooted] > 0) {
    return;
  }
  const Point start = actor.at;
  const Point towards = steps > 0 ? start + (start - source) : source;
  for (int step = 1;
       step <= core::magnitude(steps) && actor.is_alive() && actor[Attribute::rooted] <= 0;
       ++step) {
    const Point cell = along_line(start, towards, step);
    if (!can_be_pushed_into(world, handle, cell)) {
      if (steps > 1) {
        hurt_by_peril(world, handle, Peril::collision, collision_percent);
      }
      return;
    }
    if (step == 1) {
      world.report({.kind = EventKind::pushed}, handle);
    }
    move_to(world, handle, cell);
    if (!can_stand(world.floor().map, actor, cell)) {
      return;
    }
  }
}

std::optional<Point> room_near(const World& world, const Actor& actor, Point wanted) {
  constexpr int furthest = 5;
  const Map& map = world.floor().map;
  CellSet free =
      actor[Attribute::aquatic] > 0 ? map.water() : map.passable() - map.opaque() - map.hazards();
  for (const Actor& other : world.floor().actors) {
    if (other.is_alive()) {
      free.erase(other.at);
    }
  }
  const CellSet air = (map.passable() - map.shut_doors()) | map.gaps();
  CellSet near = CellSet::of(wanted);
  for (int ring = 0; ring < furthest && (near & free).empty(); ++ring) {
    core::spread(near, air);
  }
  return (near & free).empty() ? std::nullopt : std::optional((near & free).nth(0));
}

}  // namespace gloam::rules

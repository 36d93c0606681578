#include "game/rules/actions/moving.hpp"

#include <algorithm>

#include "game/rules/actions/fighting.hpp"
#include "game/rules/actions/stairs.hpp"
#include "game/rules/character/languages.hpp"
#include "game/rules/combat/statuses.hpp"
#include "game/rules/party/members.hpp"
#include "game/rules/senses/light.hpp"
#include "game/rules/senses/sound.hpp"
#include "game/rules/terrain/elements.hpp"
#include "game/rules/terrain/footing.hpp"
#include "game/rules/turns/arena.hpp"

namespace gloam::rules {
namespace {

Result light_beacon(World& world, Point cell) {
  if (!world.hero().has_ember) {
    return refused(Refusal::needs_ember);
  }
  world.change_terrain(cell, Terrain::beacon);
  world.report_to_timeline({.kind = EventKind::lit_beacon});
  world.end(Outcome::won);
  return spent(ticks_per_turn);
}

/// What the player does by walking into what cannot be stood on.
Result bump(World& world, Point cell) {
  switch (world.floor().map[cell]) {
    case Terrain::cold_brazier:
      if (lantern_radius(world) == 0) {
        return refused(Refusal::no_flame);
      }
      light_brazier(world, cell);
      return spent(ticks_per_turn);
    case Terrain::brazier:
      if (!world.character().lanterns_borne.empty()) {
        return rekindle(world, cell);
      }
      if (!world.player().has(Status::doused)) {
        return refused(Refusal::blocked);
      }
      end_status(world, world.seat(), Status::doused);
      return spent(ticks_per_turn);
    case Terrain::resident:
      talk_to(world, cell);
      return spent(0);
    case Terrain::gong:
      return begin_round(world);
    case Terrain::cold_beacon:
      return light_beacon(world, cell);
    case Terrain::chasm:
      if (!floor_below(world) || world.player()[Attribute::rooted] > 0) {
        return refused(Refusal::blocked);
      }
      move_to(world, world.seat(), cell);
      return spent(ticks_per_turn);
    case Terrain::lava:
      return refused(Refusal::too_hot);
    default:
      return refused(Refusal::blocked);
  }
}

/// Pulling at a web takes a turn, and shortens its hold.
Result struggle(World& world, Handle handle) {
  std::uint8_t& left = world.actor(handle).status_turns[content::index(Status::held)];
  if (left == 0) {
    return refused(Refusal::held);
  }
  left = byte(std::max(left - 1, 1));
  return spent(ticks_per_turn);
}

Result walk(World& world, Handle handle, Point cell) {
  Actor& actor = world.actor(handle);
  const Map& map = world.floor().map;
  const Point from = actor.at;
  const bool is_at_ease =
      actor[Attribute::flying] > 0 ||
      (map.water().contains(cell) && actor[Attribute::swimming] + actor[Attribute::aquatic] > 0);
  const int ticks = ticks_per_turn + (is_at_ease ? 0 : about(map[cell]).drag);
  actor.has_moved = true;
  if (const auto other = world.floor().actor_at(cell)) {
    change_places(world, handle, *other);
    if (world.is_member(*other)) {
      world.party[*other].displaced_by |= Seats::of(handle);
    }
  } else {
    move_to(world, handle, cell);
  }
  if (world.is_member(handle)) {
    make_step_noise(world);
  } else if (const auto trail = about(actor.kind).trail;
             trail && actor.awareness == Awareness::hunting && map.ground().contains(from) &&
             !world.floor().actor_at(from)) {
    world.change_terrain(from, *trail);
  }
  return spent(ticks);
}

bool has_pick(const World& world, Handle handle) {
  return world.actor(handle)[Attribute::tunnelling] > 0 ||
         (world.is_member(handle) && std::ranges::any_of(world.hero().pack, [](const Stack& stack) {
            return stack.count > 0 && about(stack.kind).digs;
          }));
}

}  // namespace

bool can_push_past(const World& world, Handle handle, Point cell) {
  const auto found = world.floor().actor_at(cell);
  if (!found || (world.is_member(*found) && !world.is_member(handle))) {
    return false;
  }
  const Actor& actor = world.actor(handle);
  const Actor& other = world.actor(*found);
  if (other.side != actor.side || !can_stand(world.floor().map, other, actor.at) ||
      (other[Attribute::rooted] > 0 && !world.is_member(handle)) ||
      other.poise != PreparedAttack::none) {
    return false;
  }
  // Hunters pass sleepers, or one stuck in a corridor would hunt for ever and stop the player
  // resting.
  const bool is_stronger = 2 * actor.most_vitality() > 3 * other.most_vitality();
  return world.is_member(handle) || (actor.is_pursuing() && (!other.is_pursuing() || is_stronger));
}

Result step(World& world, Handle handle, Point cell) {
  const Actor& actor = world.actor(handle);
  if (steps_between(actor.at, cell) != 1) {
    return refused(Refusal::blocked);
  }
  const Terrain terrain = world.floor().map[cell];
  if (const auto other = world.floor().actor_at(cell)) {
    if (world.is_member(handle) && world.is_member(*other)) {
      // Two who are bound the same way in a corridor would otherwise change places for ever.
      if (world.character().displaced_by.contains(*other) ||
          world.actor(*other)[Attribute::rooted] > 0) {
        return spent(ticks_per_turn);
      }
    }
    const bool gives_way = !world.is_member(handle) && actor.has(content::Tactic::take_turns) &&
                           world.actor(*other).side == actor.side && !world.is_member(*other) &&
                           can_stand(world.floor().map, world.actor(*other), actor.at);
    if (!gives_way && !can_push_past(world, handle, cell)) {
      return fight(world, handle, {.verb = Verb::strike, .target = cell});
    }
  }
  if (terrain == Terrain::shut_door && actor[Attribute::hands] > 0) {
    world.change_terrain(cell, Terrain::open_door);
    make_noise(world, cell, world.is_member(handle) ? 2 + actor[Attribute::noise] : 0);
    return spent(ticks_per_turn);
  }
  if (!can_stand(world.floor().map, actor, cell)) {
    return world.is_member(handle) ? bump(world, cell) : dig(world, handle, cell);
  }
  return actor[Attribute::rooted] > 0 ? struggle(world, handle) : walk(world, handle, cell);
}

Result shut(World& world, Handle handle, Point cell) {
  if (steps_between(world.actor(handle).at, cell) != 1) {
    return refused(Refusal::nothing_to_shut);
  }
  if (world.floor().map[cell] == Terrain::brazier) {
    put_out_flames(world, CellSet::of(cell));
    world.report({.kind = EventKind::put_out_brazier}, handle);
    return spent(ticks_per_turn);
  }
  if (world.floor().map[cell] != Terrain::open_door) {
    return refused(Refusal::nothing_to_shut);
  }
  if (world.floor().actor_at(cell) || world.floor().loot_at(cell)) {
    return refused(Refusal::blocked);
  }
  world.change_terrain(cell, Terrain::shut_door);
  return spent(ticks_per_turn);
}

Result dig(World& world, Handle handle, Point cell) {
  constexpr int digging_noise_steps = 9;
  const Actor& actor = world.actor(handle);
  if (steps_between(actor.at, cell) != 1 ||
      about(world.floor().map[cell]).footing != content::Footing::solid) {
    return refused(Refusal::nothing_to_dig);
  }
  const Terrain terrain = world.floor().map[cell];
  if (world.place().role == content::Role::town) {
    return refused(Refusal::no_digging_here);
  }
  if (!about(terrain).diggable || !core::inside_border(cell)) {
    return refused(Refusal::too_hard);
  }
  if (!has_pick(world, handle) && (terrain != Terrain::weeping_wall || !world.is_member(handle))) {
    return refused(Refusal::no_pick);
  }
  world.report({.kind = EventKind::dug, .detail = byte(terrain)}, handle);
  dig_out(world, cell);
  make_noise(world, cell, world.is_member(handle) ? digging_noise_steps : 0);
  return spent((actor[Attribute::tunnelling] > 0 ? 2 : 3) * ticks_per_turn);
}

}  // namespace gloam::rules

#include "game/rules/actions/fighting.hpp"

#include <algorithm>

#include "game/rules/combat/attack.hpp"
#include "game/rules/senses/awareness.hpp"

namespace gloam::rules {
namespace {

constexpr int fight_noise_steps = 3;
constexpr int call_noise_steps = 12;

bool are_enemies(Handle one, Handle other) {
  return (one == player_handle) != (other == player_handle);
}

Result strike(World& world, Handle handle, Handle target, int blows) {
  if (!can_strike(world, handle, target)) {
    return refused(Refusal::no_target);
  }
  const Actor& actor = world.actor(handle);
  for (int blow = 0; blow < blows && world.actor(target).is_alive(); ++blow) {
    attack(world, handle, target, Blow::plain);
  }
  if (actor[Attribute::sweep] > 0) {
    for (const Point direction : core::directions) {
      const auto other = world.floor.actor_at(actor.at + direction);
      if (other && *other != target && are_enemies(handle, *other)) {
        attack(world, handle, *other, Blow::plain);
      }
    }
  }
  // A kill in one blow is silent.
  if (handle == player_handle && world.actor(target).is_alive()) {
    make_noise(world, actor.at, fight_noise_steps + actor[Attribute::noise]);
  }
  return spent(ticks_per_turn + actor[Attribute::blow_delay]);
}

Result shoot(World& world, Handle handle, Handle target) {
  if (!has_clear_line(world, handle, target, shot_range)) {
    return refused(Refusal::no_target);
  }
  attack(world, handle, target, Blow::shot);
  return spent(ticks_per_turn);
}

Result charge(World& world, Handle handle) {
  if (!can_charge(world, handle)) {
    return refused(Refusal::no_target);
  }
  Point& at = world.actor(handle).at;
  const Point goal = world.player().at;
  at = along_line(at, goal, steps_between(at, goal) - 1);
  attack(world, handle, player_handle, Blow::charge);
  return spent(ticks_per_turn);
}

Result raise_weapon(World& world, Handle handle, Point cell) {
  Actor& actor = world.actor(handle);
  actor.poised = true;
  actor.aim = cell;
  world.report(
      {.kind = EventKind::raised_weapon, .subject = world.who(handle), .object = Who::player});
  // Long enough that even a slowed player with a slow weapon gets to move.
  return spent(world.player().speed() < 100 || world.player()[Attribute::blow_delay] > 0
                   ? 2 * ticks_per_turn
                   : ticks_per_turn);
}

Result crush(World& world, Handle handle) {
  Actor& actor = world.actor(handle);
  actor.poised = false;
  if (world.player().at == actor.aim) {
    attack(world, handle, player_handle, Blow::crush);
    return spent(ticks_per_turn);
  }
  world.report({.kind = EventKind::struck_ground, .subject = world.who(handle)});
  return spent(ticks_per_turn);
}

Result call_out(World& world, Handle handle) {
  world.report({.kind = EventKind::called, .subject = world.who(handle), .object = Who::player});
  make_noise(world, world.actor(handle).at, call_noise_steps);
  return spent(ticks_per_turn);
}

Result mend(World& world, Handle handle, Handle target) {
  Actor& ally = world.actor(target);
  const int amount = 3 * world.actor(handle).level;
  ally.health = std::min(ally.health + amount, ally[Attribute::health]);
  ally.stamina = std::min(ally.stamina + amount, ally[Attribute::stamina]);
  world.report(
      {.kind = EventKind::mended, .subject = world.who(handle), .object = world.who(target)});
  return spent(ticks_per_turn);
}

}  // namespace

bool can_strike(const World& world, Handle attacker, Handle target) {
  return has_clear_line(world, attacker, target, 1 + world.actor(attacker)[Attribute::reach]);
}

bool can_charge(const World& world, Handle attacker) {
  const Point from = world.actor(attacker).at;
  const Point to = world.player().at;
  const int steps = steps_between(from, to);
  bool open = steps > 1 && has_clear_line(world, attacker, player_handle, charge_range);
  for (int step = 1; open && step < steps; ++step) {
    open = world.floor.map.is_open(along_line(from, to, step));
  }
  return open;
}

Result fight(World& world, Handle handle, const Command& command) {
  if (handle == player_handle && command.verb != Verb::strike) {
    return refused(Refusal::unable);
  }
  if (command.verb == Verb::crush) {
    return crush(world, handle);
  }
  if (command.verb == Verb::call) {
    return call_out(world, handle);
  }
  const auto target = world.floor.actor_at(command.target);
  if (!target || are_enemies(handle, *target) == (command.verb == Verb::mend)) {
    return refused(Refusal::no_target);
  }
  switch (command.verb) {
    case Verb::shoot:
      return shoot(world, handle, *target);
    case Verb::charge:
      return charge(world, handle);
    case Verb::raise_weapon:
      return raise_weapon(world, handle, command.target);
    case Verb::mend:
      return mend(world, handle, *target);
    default:
      return strike(world, handle, *target, command.verb == Verb::strike_twice ? 2 : 1);
  }
}

}  // namespace gloam::rules

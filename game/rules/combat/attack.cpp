#include "game/rules/combat/attack.hpp"

#include <algorithm>

#include "game/rules/combat/harm.hpp"
#include "game/rules/combat/statuses.hpp"
#include "game/rules/senses/awareness.hpp"
#include "game/rules/senses/sight.hpp"

namespace gloam::rules {
namespace {

bool is_beyond_harm(const World& world, const Actor& target) {
  return target[Attribute::shadowy] > 0 && target[Attribute::light] <= 0 &&
         !is_lit(world, target.at);
}

void leave_statuses(World& world, const Actor& attacker, Handle target) {
  for (int index = 0; index < content::count_of<Status>; ++index) {
    const content::StatusKind& status = about(static_cast<Status>(index));
    if (status.left_by && attacker[*status.left_by] > 0) {
      give_status(world, target, status.id, attacker[*status.left_by]);
    }
  }
}

}  // namespace

Odds odds_of(const World& world, Handle attacker, Handle target, Blow blow) {
  constexpr int even_percent = 70;
  constexpr int percent_per_point = 5;
  constexpr int darkness_penalty = 15;
  const Actor& from = world.actor(attacker);
  const Actor& to = world.actor(target);
  const bool by_player = attacker == player_handle;
  const int edge = from[Attribute::attack] - to[Attribute::defence];
  const bool in_the_dark = by_player && to[Attribute::light] <= 0 && !is_lit(world, to.at);
  Odds odds{
      .percent = std::clamp(
          even_percent + percent_per_point * edge - (in_the_dark ? darkness_penalty : 0), 15, 95),
      .dice = from[Attribute::damage],
      .type = by_player ? content::DamageType::physical : about(from.kind).damage_type,
      .blow = blow};
  if (by_player && to.awareness != Awareness::hunting) {
    odds = {
        .percent = 100, .dice = odds.dice * (2 + from[Attribute::backstab]), .blow = Blow::sneak};
  } else if (blow == Blow::crush) {
    odds = {.percent = 100, .dice = odds.dice * 2, .blow = blow};
  } else if (blow == Blow::charge) {
    odds.dice += odds.dice / 2;
  } else if (blow == Blow::shot) {
    odds.dice -= odds.dice / 3;
  }
  if (is_beyond_harm(world, to)) {
    odds.percent = 0;
  }
  return odds;
}

void attack(World& world, Handle attacker, Handle target, Blow blow) {
  attack(world, attacker, target, odds_of(world, attacker, target, blow));
}

void attack(World& world, Handle attacker, Handle target, const Odds& odds) {
  Actor& victim = world.actor(target);
  // An attack gives its dealer away, so that nobody is killed by what they cannot see.
  world.actor(attacker).has_fought = true;
  world.senses.visible.insert(world.actor(attacker).at);
  Event event{.kind = odds.percent == 0 ? EventKind::passed_through : EventKind::missed,
              .subject = world.who(attacker),
              .object = world.who(target),
              .detail = static_cast<std::uint8_t>(odds.blow),
              .chance = static_cast<std::uint8_t>(odds.percent)};
  if (target != player_handle) {
    alert(world, target);
    victim.has_fought = true;
  }
  if (!world.combat_rolls.percent(odds.percent)) {
    world.report(event);
    return;
  }
  const int rolled = world.combat_rolls.dice(odds.dice, die_sides);
  const int damage = after_resistance(victim, rolled, odds.type);
  event.kind = EventKind::hit;
  event.amount = static_cast<std::uint16_t>(damage);
  world.report(event);
  absorb(victim, damage);
  if (!victim.is_alive()) {
    event.subject = attacker == player_handle ? Who::player : who_is(world.actor(attacker).kind);
    die(world, target, event);
  } else if (odds.blow != Blow::flare) {
    leave_statuses(world, world.actor(attacker), target);
  }
}

bool has_clear_line(const World& world, Handle attacker, Handle target, int range) {
  const Point from = world.actor(attacker).at;
  const Point to = world.actor(target).at;
  const int steps = steps_between(from, to);
  if (steps > range || !world.senses.in_line.contains(attacker == player_handle ? to : from)) {
    return false;
  }
  for (int step = 1; step < steps; ++step) {
    if (world.floor.actor_at(along_line(from, to, step))) {
      return false;
    }
  }
  return true;
}

}  // namespace gloam::rules

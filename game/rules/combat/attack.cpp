#include "game/rules/combat/attack.hpp"

#include "game/rules/character/skills.hpp"
#include "game/rules/character/upkeep.hpp"
#include "game/rules/combat/harm.hpp"
#include "game/rules/combat/statuses.hpp"
#include "game/rules/senses/awareness.hpp"
#include "game/rules/terrain/footing.hpp"

namespace gloam::rules {
namespace {

using content::DamageType;

bool befalls(World& world, int percent) {
  return percent > 0 && world.combat_rolls.percent(percent);
}

Who true_name(const World& world, Handle handle) {
  return world.is_member(handle) ? Who::player : who_is(world.actor(handle).kind);
}

void leave_marks(World& world, Handle attacker, Handle target, const Odds& odds) {
  const Actor& from = world.actor(attacker);
  for (const Status status : content::all<Status>) {
    if (const auto cause = about(status).left_by; cause && from[*cause] > 0) {
      give_status(world, target, status, from[*cause]);
    }
  }
  if (odds.brand_dice > 0) {
    apply_element_to_statuses(world, target, odds.brand_type);
  }
  if (odds.blow == Blow::shatter) {
    end_status(world, target, Status::frozen);
  }
  if (world.is_member(target) && befalls(world, from[Attribute::scramble])) {
    swap_a_skill(world);
  }
  if (world.is_member(target) && befalls(world, from[Attribute::transmute])) {
    change_people(world);
  }
  const Actor& to = world.actor(target);
  const bool is_on_ice = world.floor().map[to.at] == Terrain::ice && to[Attribute::flying] <= 0;
  if (odds.blow != Blow::shot && (is_on_ice || befalls(world, from[Attribute::knockback]))) {
    push(world, target, from.at, 1);
  }
}

void prick(World& world, Handle attacker, int dice) {
  const int damage = after_resistance(
      world.actor(attacker), world.combat_rolls.dice(dice, die_sides), DamageType::physical);
  const Event event{.amount = word(damage), .kind = EventKind::hurt, .detail = byte(Peril::thorns)};
  world.report(event, attacker);
  wound(world, attacker, damage, DamageType::physical, event);
}

}  // namespace

void open_hostilities(World& world, Handle attacker, Handle target) {
  const Viewpoint viewpoint(world, std::min(attacker, target));

  Actor& from = world.actor(attacker);
  from.has_fought = true;
  end_status(world, attacker, Status::hidden);
  if (world.is_member(target) && !world.is_member(attacker) &&
      !world.senses().in_view.contains(attacker) && !world.senses().in_view.full()) {
    world.senses().in_view.push_back(attacker);
  }
  Actor& to = world.actor(target);
  if (to.side == Side::dungeon && from.side == Side::player) {
    alert(world, target);
    to.goal = from.at;
    to.has_fought = true;
  }
}

void flash(World& world, const Flash& seen) {
  const CellSet& in_line = world.senses().in_line;
  if (!world.character().flashes.full() &&
      (in_line.contains(seen.from) || in_line.contains(seen.to))) {
    world.character().flashes.push_back(seen);
    world.character().flashes[world.character().flashes.size() - 1].cells &= in_line;
  }
}

void attack(World& world, Handle attacker, Handle target, Blow blow) {
  const Viewpoint viewpoint(world, std::min(attacker, target));

  attack(world, attacker, target, odds_of(world, attacker, target, blow));
}

void attack(World& world, Handle attacker, Handle target, const Odds& odds) {
  // Members have the lowest handles.
  const Viewpoint viewpoint(world, std::min(attacker, target));

  Actor& from = world.actor(attacker);
  const Actor& to = world.actor(target);
  if (!from.is_alive() || !to.is_alive() || world.is_over()) {
    return;
  }
  open_hostilities(world, attacker, target);
  if (world.is_member(attacker)) {
    exert(world);
  }
  const bool is_close = odds.blow != Blow::shot && steps_between(from.at, to.at) == 1;
  Event event{.kind = odds.percent == 0 ? EventKind::passed_through : EventKind::missed,
              .detail = byte(odds.blow),
              .extra = byte(odds.type),
              .chance = byte(odds.percent)};
  if (!world.combat_rolls.percent(odds.percent)) {
    world.report(event, attacker, target);
    if (is_close && odds.blow != Blow::riposte && !to.is_helpless() &&
        befalls(world, to[Attribute::riposte])) {
      attack(world, target, attacker, Blow::riposte);
    }
    return;
  }
  int damage = after_resistance(to, world.combat_rolls.dice(odds.dice, die_sides), odds.type);
  damage +=
      after_resistance(to, world.combat_rolls.dice(odds.brand_dice, die_sides), odds.brand_type);
  event.kind = EventKind::hit;
  event.amount = word(damage);
  world.report(event, attacker, target);
  event.subject = true_name(world, attacker);
  event.object = true_name(world, target);
  const int thorns = is_close ? to[Attribute::thorns] : 0;
  refresh(from, damage * from[Attribute::leech] / 100);
  wound(world, target, damage, odds.type, event);
  if (to.is_alive()) {
    leave_marks(world, attacker, target, odds);
  }
  if (thorns > 0 && from.is_alive()) {
    prick(world, attacker, thorns);
  }
}

}  // namespace gloam::rules

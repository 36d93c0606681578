#include "game/rules/actions/fighting.hpp"

#include <algorithm>

#include "game/rules/combat/attack.hpp"
#include "game/rules/magic/shapes.hpp"
#include "game/rules/senses/sight.hpp"
#include "game/rules/senses/sound.hpp"
#include "game/rules/terrain/footing.hpp"

namespace gloam::rules {
namespace {

int ticks_for_blow(const Actor& actor) {
  return std::max(ticks_per_turn + actor[Attribute::blow_delay], ticks_per_turn / 2);
}

Result strike(World& world, Handle handle, Handle target, int blows) {
  if (!can_strike(world, handle, target)) {
    return refused(Refusal::no_target);
  }
  const Actor& actor = world.actor(handle);
  core::FixedList<Handle, 8> swept;
  for (const Point direction : core::directions) {
    const auto other =
        actor[Attribute::sweep] > 0 ? world.floor().actor_at(actor.at + direction) : std::nullopt;
    if (other && *other != target && world.actor(*other).side != actor.side) {
      swept.push_back(*other);
    }
  }
  for (int blow = 0; blow < blows && can_strike(world, handle, target); ++blow) {
    attack(world, handle, target, Blow::plain);
  }
  for (const Handle other : swept) {
    attack(world, handle, other, Blow::plain);
  }
  if (world.is_member(handle)) {
    ++world.hero().deeds.blows_struck;
    // A kill in one blow is silent.
    make_noise(world, actor.at,
               world.actor(target).is_alive() && actor[Attribute::silent_blows] <= 0
                   ? fight_noise_steps + actor[Attribute::noise]
                   : 0);
  }
  return spent(ticks_for_blow(actor));
}

Result shoot(World& world, Handle handle, Point cell) {
  const Actor& actor = world.actor(handle);
  const content::Working shot = shot_of(world, handle);
  if (world.is_member(handle)) {
    const Refusal why = shot.range == 0 ? Refusal::no_launcher : why_not_aim(world, shot, cell);
    if (why != Refusal::none) {
      return refused(why);
    }
    ++world.hero().deeds.shots_fired;
  } else if (!has_clear_line(world, actor.at, cell, shot.range)) {
    return refused(Refusal::no_target);
  }
  const Point landing =
      footprint_of(world.floor().map, crowd_around(world, actor.side), shot, actor.at, cell)
          .landing;
  flash(world, {.from = actor.at,
                .to = landing,
                .type = world.is_member(handle) ? content::DamageType::physical
                                                : about(actor.kind).damage_type});
  auto target = world.floor().actor_at(landing);
  if (target && world.is_member(handle) && world.is_member(*target)) {
    target.reset();
  }
  if (target) {
    attack(world, handle, *target, Blow::shot);
  } else {
    world.report({.kind = EventKind::found_nobody}, handle);
  }
  if (!world.is_member(handle)) {
    return spent(ticks_per_turn);
  }
  // A stone that finds nobody still makes a clatter, which can draw a guard off.
  make_noise(world, landing,
             target && (!world.actor(*target).is_alive() || actor[Attribute::silent_blows] > 0)
                 ? 0
                 : fight_noise_steps);
  return spent(ticks_per_turn + ticks_per_turn / 5);
}

Result charge(World& world, Handle handle, Handle target) {
  if (!can_charge(world, handle, target)) {
    return refused(Refusal::no_target);
  }
  const Point from = world.actor(handle).at;
  const Point to = world.actor(target).at;
  move_to(world, handle, along_line(from, to, steps_between(from, to) - 1));
  attack(world, handle, target, Blow::charge);
  return spent(ticks_per_turn);
}

Result drag(World& world, Handle handle, Handle target) {
  const Actor& actor = world.actor(handle);
  const Actor& prey = world.actor(target);
  const Result result = strike(world, handle, target, 1);
  const Point from = actor.at;
  const Point behind = from + (from - prey.at);
  if (actor.is_alive() && prey.is_alive() && steps_between(from, prey.at) == 1 &&
      actor[Attribute::rooted] <= 0 && prey[Attribute::rooted] <= 0 &&
      can_stand(world.floor().map, actor, behind) && can_stand(world.floor().map, prey, from) &&
      !world.floor().actor_at(behind)) {
    move_to(world, handle, behind);
    push(world, target, behind, -1);
  }
  return result;
}

}  // namespace

bool can_strike(const World& world, Handle attacker, Handle target) {
  const Actor& from = world.actor(attacker);
  return world.actor(target).is_alive() &&
         has_clear_line(world, from.at, world.actor(target).at,
                        1 + std::clamp(from[Attribute::reach], 0, 2));
}

bool can_charge(const World& world, Handle attacker, Handle target) {
  const Actor& actor = world.actor(attacker);
  const Point to = world.actor(target).at;
  const int steps = steps_between(actor.at, to);
  bool is_open = steps > 1 && actor[Attribute::rooted] <= 0 &&
                 has_clear_line(world, actor.at, to, charge_range);
  for (int step = 1; is_open && step < steps; ++step) {
    is_open = can_stand(world.floor().map, actor, along_line(actor.at, to, step));
  }
  return is_open;
}

content::Working shot_of(const World& world, Handle handle) {
  const Actor& actor = world.actor(handle);
  const bool has_launcher = std::ranges::any_of(world.hero().pack, [](const Stack& stack) {
    return stack.worn && stack.slot() == content::Slot::ranged;
  });
  const int range = !world.is_member(handle) ? content::monster_range
                    : has_launcher
                        ? std::clamp(actor[Attribute::shot_range], 2, content::longest_range)
                        : 0;
  return {.shape = content::Shape::bolt, .range = static_cast<std::int8_t>(range)};
}

Result fight(World& world, Handle handle, const Command& command) {
  if (command.verb == Verb::shoot) {
    return shoot(world, handle, command.target);
  }
  const Actor& actor = world.actor(handle);
  const auto target =
      core::on_grid(command.target) ? world.floor().actor_at(command.target) : std::nullopt;
  const bool strikes_blindly = !world.is_member(handle) && actor.has(Status::confused);
  // Striking at an unseen cell would be a free way to find what hides there.
  if (!target || *target == handle ||
      (world.is_member(handle) && !world.senses().in_view.contains(*target)) ||
      (world.actor(*target).side == actor.side && !strikes_blindly)) {
    return refused(Refusal::no_target);
  }
  switch (command.verb) {
    case Verb::charge:
      return charge(world, handle, *target);
    case Verb::drag:
      return drag(world, handle, *target);
    default:
      return strike(world, handle, *target, command.verb == Verb::strike_twice ? 2 : 1);
  }
}

}  // namespace gloam::rules

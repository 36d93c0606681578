#include "game/rules/actions/tricks.hpp"

#include <algorithm>
#include <utility>

#include "game/rules/character/languages.hpp"
#include "game/rules/combat/attack.hpp"
#include "game/rules/combat/harm.hpp"
#include "game/rules/combat/statuses.hpp"
#include "game/rules/magic/casting.hpp"
#include "game/rules/magic/work.hpp"
#include "game/rules/senses/awareness.hpp"
#include "game/rules/senses/sight.hpp"
#include "game/rules/senses/sound.hpp"
#include "game/rules/terrain/footing.hpp"

namespace gloam::rules {
namespace {

/// The delay lets even a slowed player with a slow weapon move before the attack lands.
int ticks_of_warning(const World& world, const Actor& monster) {
  const Actor& player = world.player();
  const int players_ticks =
      (ticks_per_turn + std::max(player[Attribute::blow_delay], 0)) * 100 / player.speed();
  return std::max(ticks_per_turn, (players_ticks * monster.speed() + 99) / 100);
}

Result raise_weapon(World& world, Handle handle, Point cell) {
  Actor& actor = world.actor(handle);
  actor.poise = PreparedAttack::weapon;
  actor.aim = cell;
  actor.has_fought = true;
  world.report({.kind = EventKind::raised_weapon}, handle, world.floor().actor_at(cell));
  return spent(ticks_of_warning(world, actor));
}

Result chant(World& world, Handle handle, const Command& command) {
  Actor& actor = world.actor(handle);
  const content::MonsterKind& kind = about(actor.kind);
  const bool is_understood = knowledge_of(world, kind.language) >= content::fluent;
  actor.poise = PreparedAttack::spell;
  actor.aim = command.target;
  actor.next_spell = byte(command.slot);
  open_hostilities(world, handle, world.floor().actor_at(command.target).value_or(handle));
  speak(world, handle, content::Occasion::chant);
  world.report({.kind = EventKind::chanted,
                .detail = byte(is_understood ? kind.spells[command.slot] : content::Spell{}),
                .extra = byte(is_understood)},
               handle);
  return spent(ticks_of_warning(world, actor));
}

Result cast_next(World& world, Handle handle, int slot, Point target) {
  Actor& actor = world.actor(handle);
  const auto& spells = about(actor.kind).spells;
  if (actor.has(Status::silenced)) {
    return refused(Refusal::silenced);
  }
  actor.cooldown = byte(about(spells[slot]).cost / 3 + 1);
  actor.next_spell = byte((slot + 1) % spells.size());
  cast_as_monster(world, handle, spells[slot], target);
  return spent(ticks_per_turn);
}

Result release(World& world, Handle handle) {
  Actor& actor = world.actor(handle);
  if (std::exchange(actor.poise, PreparedAttack::none) == PreparedAttack::spell) {
    return cast_next(world, handle, actor.next_spell, actor.aim);
  }
  if (const auto victim = world.floor().actor_at(actor.aim); victim && *victim != handle) {
    attack(world, handle, *victim, Blow::crush);
  } else {
    world.report({.kind = EventKind::struck_ground}, handle);
  }
  return spent(ticks_per_turn);
}

void rally(World& world, Handle handle) {
  constexpr int turns_of_rage = 6;
  const Actor& leader = world.actor(handle);
  world.report({.kind = EventKind::rallied}, handle);
  speak(world, handle, content::Occasion::plan);
  for (Handle other = world.party_size(); other < world.floor().actors.size(); ++other) {
    const Actor& fellow = world.actor(other);
    if (other != handle && fellow.side == leader.side && fellow.awareness == Awareness::hunting &&
        steps_between(fellow.at, leader.at) <= rallying_range &&
        are_in_line(world, leader.at, fellow.at)) {
      give_status(world, other, Status::enraged, turns_of_rage);
    }
  }
}

void mend(World& world, Handle handle, Handle target) {
  Actor& ally = world.actor(target);
  const int amount = 2 + 3 * world.actor(handle).level / 2;
  const int before = ally.health + ally.stamina;
  heal(ally, amount);
  refresh(ally, amount);
  world.report({.amount = word(ally.health + ally.stamina - before), .kind = EventKind::mended},
               handle, target);
}

void steal(World& world, Handle handle) {
  constexpr int turns_of_flight = 10;
  Actor& thief = world.actor(handle);
  thief.stolen_gold = std::min(world.hero().gold, 20 + 10 * thief.level);
  world.hero().gold -= thief.stolen_gold;
  open_hostilities(world, handle, world.seat());
  world.report({.amount = word(thief.stolen_gold), .kind = EventKind::stole}, handle, world.seat());
  give_status(world, handle, Status::afraid, turns_of_flight);
}

void split(World& world, Handle handle) {
  Actor& parent = world.actor(handle);
  Actor half = parent;
  half.health = (parent.health + 1) / 2;
  half.stamina = parent.stamina / 2;
  half.is_conjured = true;
  half.is_of_zone = false;
  half.stolen_gold = 0;
  half.carries_ember = false;
  half.awareness = Awareness::asleep;
  const auto cell = room_near(world, parent, parent.at);
  half.at = cell.value_or(Point{});
  if (const Actor* added = cell ? world.add_monster(half) : nullptr) {
    parent.health = half.health;
    parent.stamina = half.stamina;
    alert(world, world.handle_of(*added));
    world.report({.kind = EventKind::split}, handle);
  }
}

}  // namespace

Result perform_tactic_move(World& world, Handle handle, const Command& command) {
  switch (command.verb) {
    case Verb::raise_weapon:
      return raise_weapon(world, handle, command.target);
    case Verb::chant:
      return chant(world, handle, command);
    case Verb::cast:
      return cast_next(world, handle, command.slot, command.target);
    case Verb::release:
      return release(world, handle);
    case Verb::call:
      world.report({.kind = EventKind::called}, handle, world.seat());
      raise_alarm(world, world.actor(handle).at);
      break;
    case Verb::rally:
      rally(world, handle);
      break;
    case Verb::mend:
      mend(world, handle, world.floor().actor_at(command.target).value_or(handle));
      break;
    case Verb::steal:
      steal(world, handle);
      break;
    case Verb::blink:
      work_on_creature(world, {.deed = content::Deed::blink, .amount = 5}, {.caster = handle},
                       handle);
      break;
    default:
      split(world, handle);
  }
  return spent(ticks_per_turn);
}

}  // namespace gloam::rules

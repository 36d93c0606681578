#pragma once

#include <cstdint>

#include "game/core/geometry/point.hpp"

namespace gloam::rules {

enum class Verb : std::uint8_t {
  wait,
  /// Depending on what is at the target, a step attacks, opens a door, lights a brazier or the
  /// beacon, talks, strikes the gong, changes places with an ally, or jumps into a chasm.
  step,
  strike,
  shoot,
  /// Shuts a door, or a brazier's lid.
  shut,
  dig,
  /// `slot` is a place among the caster's spells. A sustained one is turned on or off.
  cast,
  // The verbs from here to `split` are for monsters with the matching tactic.
  strike_twice,
  charge,
  raise_weapon,
  chant,
  /// Strikes with the raised weapon, or casts the chanted spell.
  release,
  call,
  rally,
  mend,
  drag,
  steal,
  blink,
  split,
  // The remaining verbs are for the player.
  veil,
  /// Throws a sip from the flask at a cell, which may be the player's own.
  douse,
  /// `slot` counts down the pile underfoot from its top.
  take,
  drop,
  /// Drinks, reads, zaps at the target, puts on or takes off.
  use,
  /// Takes the stairs or the portal underfoot.
  leave,
  /// `slot` is the skill. It takes no time.
  learn,
  /// `slot` is a place among the floor's wares, whose seller is in the next cell.
  buy,
  /// `slot` is a place among the hero's bounties, and the guild is in the next cell.
  accept,
  /// `slot` is a place in the pack, and the target is an altar in the next cell.
  offer,
  /// `slot` is the Order. It takes no time.
  order,
  /// Speaks to the nearest enemy that might listen.
  parley,
  /// `slot` is a place in the pack, or oil or gold, and the target is a companion in the next cell.
  give,
};

/// What the player, the bot or a monster wants to do.
struct Command {
  Verb verb = Verb::wait;
  core::Point target;
  /// A place in the pack, unless the verb says otherwise.
  int slot = 0;
};

/// A member may give these commands while it is another's move.
constexpr bool takes_no_time(Verb verb) {
  return verb == Verb::learn || verb == Verb::buy || verb == Verb::accept || verb == Verb::order;
}

enum class Refusal : std::uint8_t {
  none,
  blocked,
  held,
  too_hot,  // lava
  no_target,
  out_of_range,
  nothing_to_shut,
  no_flame,
  no_lantern,
  no_oil,
  nobody_listens,
  nothing_to_dig,
  no_pick,
  too_hard,
  no_digging_here,
  no_launcher,
  flask_empty,
  nothing_here,
  pack_full,
  no_such_item,
  no_room,
  would_be_wasted,
  no_charges,
  stuck,      // a cursed item is in the way
  untrained,  // the gear needs a skill
  not_usable,
  no_such_spell,
  recharging,
  no_mana,
  silenced,
  already_known,
  needs_earlier_skill,
  too_few_points,
  has_capstone,
  too_dear,
  sold_out,
  too_many_bounties,
  already_possessed,
  unworthy_gift,
  no_allies,
  no_companion,
  their_pack_full,
  not_yet,  // it is another member's move
  no_stairs,
  no_way_back,  // the first floor of a mode without a town, or the ember is carried
  way_sealed,   // the other branch was chosen
  needs_ember,
  round_not_over,
  unable,
  game_over,
};

/// A refused action has changed nothing and rolled no dice.
struct Result {
  Refusal refusal = Refusal::none;
  /// The time taken at normal speed. If it is 0, no turn passes.
  int ticks = 0;
};

constexpr Result refused(Refusal why) { return {.refusal = why}; }
constexpr Result spent(int ticks) { return {.ticks = ticks}; }

inline constexpr int douse_range = 4;

}  // namespace gloam::rules

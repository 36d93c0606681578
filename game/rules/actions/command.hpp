#pragma once

#include <cstdint>

#include "game/core/geometry/point.hpp"

namespace gloam::rules {

enum class Verb : std::uint8_t {
  wait,
  /// Becomes an attack, or opens a door, or lights a brazier, by what is there.
  step,
  strike,
  shut_door,
  // For whoever has the tactic.
  strike_twice,
  shoot,
  charge,
  raise_weapon,
  crush,
  call,
  mend,
  // For whoever has a lantern and a pack.
  veil,
  take,
  drop,
  use,
  ascend,
  descend,
};

/// What the player, the bot or a monster wants to do.
struct Command {
  Verb verb = Verb::wait;
  core::Point target;
  /// A place in the pack.
  int slot = 0;
};

enum class Refusal : std::uint8_t {
  none,
  blocked,
  no_target,
  no_door,
  no_flame,
  nothing_here,
  pack_full,
  no_such_item,
  no_room,
  nothing_to_improve,
  no_stairs,
  no_way_back,
  unable,
  game_over,
};

/// A refused action has changed nothing and drawn nothing.
struct Result {
  Refusal refusal = Refusal::none;
  /// At normal speed.
  int ticks = 0;
};

constexpr Result refused(Refusal why) { return {.refusal = why}; }
constexpr Result spent(int ticks) { return {.ticks = ticks}; }

}  // namespace gloam::rules

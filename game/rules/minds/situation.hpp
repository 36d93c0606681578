#pragma once

#include <optional>

#include "game/core/paths/distance_map.hpp"
#include "game/rules/actions/command.hpp"
#include "game/rules/state/world.hpp"

namespace gloam::rules {

/// What a monster weighs when its turn comes.
struct Situation {
  World& world;
  Handle handle;
  Actor& self;
  /// Shared by all monsters that act between two of the player's actions.
  core::DistanceMap& to_player;
  bool sees_player;

  int range() const { return steps_between(self.at, world.player().at); }
  Command at_player(Verb verb) const { return {.verb = verb, .target = world.player().at}; }
  bool can_enter(Point cell) const;

  /// Nothing if the way is blocked.
  std::optional<Command> step_closer() const;
  std::optional<Command> step_away() const;
};

}  // namespace gloam::rules

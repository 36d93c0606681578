#pragma once

#include <optional>

#include "game/rules/actions/command.hpp"
#include "game/rules/minds/paths.hpp"
#include "game/rules/state/world.hpp"

namespace gloam::rules {

using Choice = std::optional<Command>;

/// What a monster weighs when its turn comes.
struct Situation {
  World& world;
  Handle handle;
  Actor& self;
  Paths& paths;
  /// Whom it fights: the player, or whoever else of the other side is nearer.
  Handle enemy = world.seat();
  bool sees_enemy = false;

  const Actor& foe() const { return world.actor(enemy); }
  int range() const { return steps_between(self.at, foe().at); }
  Command at_enemy(Verb verb) const { return {.verb = verb, .target = foe().at}; }
  bool can_enter(Point cell) const;

  /// These return nothing if the way is blocked.
  Choice step_closer() const;
  Choice step_away() const;
  Choice step_towards(Point goal) const;

  /// Returns the move only if the cooldown from the last special move is over.
  Choice when_ready(int cooldown, const Choice& move) const;
  /// Waits, unless the monster has already waited `most_actions`, because a stand-off is tedious.
  Choice wait_at_most(int most_actions) const;

  /// Visits each other living monster of its side within `steps`.
  template <typename Visit>
  void for_each_fellow(int steps, Visit visit) const {
    for (Handle other = world.party_size(); other < world.floor().actors.size(); ++other) {
      const Actor& fellow = world.actor(other);
      if (other != handle && fellow.is_alive() && fellow.side == self.side &&
          steps_between(fellow.at, self.at) <= steps) {
        visit(fellow);
      }
    }
  }
};

}  // namespace gloam::rules

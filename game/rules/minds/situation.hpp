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
  Handle enemy = player_handle;
  bool sees_enemy = false;

  const Actor& foe() const { return world.actor(enemy); }
  int range() const { return steps_between(self.at, foe().at); }
  Command at_enemy(Verb verb) const { return {.verb = verb, .target = foe().at}; }
  bool can_enter(Point cell) const;

  /// Nothing if the way is blocked.
  Choice step_closer() const;
  Choice step_away() const;
  Choice step_towards(Point goal) const;

  /// Makes the move if the monster has got its breath back from the last one.
  Choice when_ready(int cooldown, const Choice& move) const;
  /// Waits, unless it has waited so many actions already: a stand-off is a chore.
  Choice bide(int most_actions) const;

  /// Each living monster of its side within `steps`.
  template <typename Visit>
  void for_each_fellow(int steps, Visit visit) const {
    for (Handle other = 1; other < world.floor.actors.size(); ++other) {
      const Actor& fellow = world.actor(other);
      if (other != handle && fellow.is_alive() && fellow.side == self.side &&
          steps_between(fellow.at, self.at) <= steps) {
        visit(fellow);
      }
    }
  }
};

}  // namespace gloam::rules

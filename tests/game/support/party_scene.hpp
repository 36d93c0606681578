#pragma once

#include "game/ui/game.hpp"
#include "tests/game/support/scene.hpp"

namespace gloam::testing {

/// A scene in which the digits from 2 are the companions of '@': ada, bob, cy and di. Monsters'
/// handles begin after the members'.
struct PartyScene : Scene {
  using Scene::Scene;

  void press_at(int seat, std::string_view keys);
  void send(int seat, protocol::EventKind kind, std::uint64_t value = 0);
  /// Sends the time-out that this seat's host would.
  void time_out(int seat);

  rules::Actor& body(int seat) { return world.floors[world.party[seat].floor].floor.actors[seat]; }
  rules::Actor& foe(int index = 0) { return world.actor(world.party_size() + index); }
  /// Makes the monster hunt that member. It acts a turn from now.
  void set_on(int seat, int index = 0);
  /// The monster can then neither die nor do harm.
  void make_harmless(int index = 0);

  /// The ticks that have passed for the actor on the first member's floor.
  int time_of(core::Handle handle) const { return world.scheduler().time_of(handle); }
  int turns_of(int seat) const { return world.party[seat].turns; }
  bool are_together(int one, int other) const { return world.party[one].company.contains(other); }
  ui::Wait wait_at(int seat);
  std::string screen_at(int seat);
};

}  // namespace gloam::testing

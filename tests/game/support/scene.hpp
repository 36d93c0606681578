#pragma once

#include <initializer_list>
#include <string>
#include <string_view>

#include "game/ui/input/session.hpp"

namespace gloam::testing {

protocol::Setup sprint_setup(const std::string& seed);

/// A game on a floor drawn as text, with the symbols that the screen uses. '@' is a Watchman.
/// Monsters start asleep, and get handles from 1 in reading order.
struct Scene {
  Scene(std::initializer_list<std::string_view> rows, const std::string& seed = "scene");

  rules::Actor& player() { return world.player(); }
  rules::Actor& monster(core::Handle handle = 1) { return world.actor(handle); }

  /// Each character is the key with its code.
  void press(std::string_view keys);
  /// Whatever the guard against held keys has to say.
  void wait(int turns = 1);
  void wake_all();
  /// Puts the item into the pack, and returns the keys that use it.
  std::string give(content::Item item);

  /// How many such events the journal holds.
  int count(rules::EventKind kind) const;
  /// How many attacks of this sort were made on the player.
  int attacks_suffered(rules::Blow blow = rules::Blow::plain) const;
  protocol::Bytes32 world_hash() const;
  std::string screen() const;

  ui::Session session;
  rules::World& world = session.world;
};

}  // namespace gloam::testing

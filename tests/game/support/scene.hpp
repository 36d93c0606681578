#pragma once

#include <initializer_list>
#include <string>
#include <string_view>

#include "game/ui/input/session.hpp"

namespace gloam::testing {

protocol::Setup setup_for(const std::string& mode, const std::string& seed);
inline protocol::Setup sprint_setup(const std::string& seed) { return setup_for("sprint", seed); }

/// What a character of a scene's drawing stands for, in place of its usual meaning.
struct Mark {
  Mark(char drawn, content::Monster kind) : symbol(drawn), monster(kind) {}
  Mark(char drawn, content::Terrain kind) : symbol(drawn), terrain(kind) {}
  Mark(char drawn, content::Item kind) : symbol(drawn), item(kind) {}
  /// A monster on a terrain.
  Mark(char drawn, content::Monster kind, content::Terrain under)
      : symbol(drawn), monster(kind), terrain(under) {}

  char symbol;
  std::optional<content::Monster> monster;
  content::Terrain terrain = content::Terrain::floor;
  std::optional<content::Item> item;
};

/// A game on a floor drawn as text: the first of a sprint, in the Cellars. '@' is a Watchman.
/// The letters r b g k m s h q S p W i O K and & are the first fifteen monsters, all of level 1.
/// They start asleep, and get handles from 1 in reading order. '$' is gold and ')' an axe. Any
/// other character is the first terrain with that symbol.
struct Scene {
  Scene(std::initializer_list<std::string_view> rows, std::initializer_list<Mark> legend = {},
        const std::string& seed = "scene");

  rules::Actor& player() { return world.player(); }
  rules::Actor& monster(core::Handle handle = 1) { return world.actor(handle); }
  rules::View view() const { return session.view(); }

  /// Each character is the key with its code.
  void press(std::string_view keys);
  /// Sends the command straight to the rules, whatever the interface would ask or guard against.
  rules::Refusal play(const rules::Command& command);
  rules::Refusal step(core::Point direction);
  void wait(int turns = 1);
  void wake_all();

  /// Puts the item into the pack, unidentified, and returns its place.
  int give(content::Item item);
  /// Teaches the skill without spending points or needing earlier skills.
  void teach(content::Skill skill);
  /// The grant lasts until the player's gear or skills next change.
  void grant(content::Attribute attribute, int amount);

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

#pragma once

#include <optional>
#include <vector>

#include "game/core/random/stream.hpp"
#include "game/rules/knowledge/view.hpp"

namespace gloam::tools {

using content::Attribute;
using content::Status;
using core::CellSet;
using core::Point;
using rules::Command;
using rules::Verb;
using rules::View;

/// Empty when a part of the bot has nothing to suggest.
using Choice = std::optional<Command>;

/// How a fight with one monster has been going.
struct Pursuit {
  /// The lowest vitality that the monster has been seen to have.
  int least_vitality = 100;
  /// The decisions spent on the monster since its vitality last fell.
  int fruitless = 0;
};

/// What the bot has in mind on this floor. It begins afresh on each.
struct Memory {
  /// Whether it has spent so long on the monster, to no effect, that it now walks on.
  bool is_tired_of(const rules::Sighting& monster) const;
  void spend_time_on(const rules::Sighting& monster);
  /// Returns false if the game has refused a similar command on this floor.
  bool allows(const Command& command) const;

  content::FloorId floor;
  Point arrival;
  int arrived_on_turn = 0;
  int decisions = 0;
  /// Decisions in a row that changed nothing.
  int stalls = 0;
  std::vector<Command> refused;

  std::array<Pursuit, rules::most_actors> pursuits{};
  /// Turns spent waiting for an enemy to come closer.
  int waits = 0;
  /// The narrow place where it means to meet a pack, and the turn before which it seeks no other.
  std::optional<Point> stand;
  int next_stand_turn = 0;
  /// The sleeper that it is creeping up on, who may not show with the lantern veiled.
  std::optional<rules::Sighting> quarry;
  /// Resting has done no good, and is not tried before this turn.
  int next_rest_turn = 0;
  /// The steps that it has taken towards a fire since its dread last eased.
  int steps_to_fire = 0;
  int lantern_changed_on = -100;

  /// A signature of the pack and the loot, from when the gear last needed no change.
  int gear_signature = -1;
  /// The people and altars that it is done with.
  CellSet called_at;
  std::optional<Point> destination;
  std::optional<Point> keeper_seen_at;
};

}  // namespace gloam::tools

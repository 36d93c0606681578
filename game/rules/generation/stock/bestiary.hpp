#pragma once

#include <optional>

#include "game/core/random/stream.hpp"
#include "game/rules/state/actor.hpp"

namespace gloam::rules::generation {

/// Which monsters are wanted.
struct Habitat {
  /// If this is empty, monsters come from every branch.
  std::optional<content::Place> place;
  /// The level that decides which kinds are chosen.
  int native_level = 1;
  /// The level to which the monsters are scaled.
  int level = 1;
  /// The most by which a monster's level may differ because its kind is above or below the native
  /// level.
  int leeway = 2;
  bool has_deep_water = false;
};

bool is_aquatic(content::Monster kind);

/// Picks on a bell curve round the native level, and never picks a unique.
content::Monster pick_kind(const Habitat& habitat, core::Stream& rolls);

int level_in(const Habitat& habitat, content::Monster kind);

using Band = core::FixedList<Actor, 12>;

/// Returns a leader, who may have a rank, and then the rest of its group, its brood and its escort.
Band muster(const Habitat& habitat, content::Monster kind, core::Stream& rolls);

/// A common monster of full might counts 100.
int might_of(const Actor& monster);

}  // namespace gloam::rules::generation

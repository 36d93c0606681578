#pragma once

#include <optional>

#include "game/core/random/stream.hpp"
#include "game/rules/state/actor.hpp"

namespace gloam::rules::generation {

/// Which monsters are wanted.
struct Habitat {
  /// Without one, those of every branch.
  std::optional<content::Place> place;
  /// Chooses the kinds.
  int native_level = 1;
  /// Scales them.
  int level = 1;
  /// How much a kind keeps of its own distance from the native level.
  int leeway = 2;
  bool has_deep_water = false;
};

bool is_aquatic(content::Monster kind);

/// On a bell curve round the native level. Never a unique.
content::Monster pick_kind(const Habitat& habitat, core::Stream& rolls);

int level_in(const Habitat& habitat, content::Monster kind);

using Band = core::FixedList<Actor, 12>;

/// A leader, who may have a rank, and then the rest of its group, its brood and its escort.
Band muster(const Habitat& habitat, content::Monster kind, core::Stream& rolls);

/// A common monster of full might counts 100.
int might_of(const Actor& monster);

}  // namespace gloam::rules::generation

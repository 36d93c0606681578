#pragma once

#include "game/content/magic/working.hpp"
#include "game/rules/actions/command.hpp"
#include "game/rules/state/world.hpp"

namespace gloam::rules {

/// The cells that a working touches.
struct Footprint {
  CellSet cells;
  /// Where its missile ends, or its middle.
  Point landing;
};

/// Who stands where, as far as the caller can tell.
struct Crowd {
  CellSet everyone;
  /// The caster's enemies, between whom a bolt bounces.
  CellSet foes;
};

Crowd crowd_around(const World& world, Side side);

/// Walls block a working, and water carries its lightning.
Footprint footprint_of(const Map& map, const Crowd& crowd, const content::Working& working,
                       Point origin, Point target);

/// Checks the player's aim. It is not for monsters.
Refusal why_not_aim(const World& world, const content::Working& working, Point target);

}  // namespace gloam::rules

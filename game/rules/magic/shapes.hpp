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

/// Who stands where, for all that the one who asks can tell.
struct Crowd {
  CellSet everyone;
  /// The caster's enemies, between whom a bolt bounces.
  CellSet foes;
};

Crowd crowd_around(const World& world, Side side);

/// Walls shelter from it, and water carries its lightning.
Footprint footprint_of(const Map& map, const Crowd& crowd, const content::Working& working,
                       Point origin, Point target);

/// For the player.
Refusal why_not_aim(const World& world, const content::Working& working, Point target);

}  // namespace gloam::rules

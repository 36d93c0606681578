#pragma once

#include "game/content/magic/working.hpp"
#include "game/rules/actions/command.hpp"
#include "game/rules/state/world.hpp"

namespace gloam::rules {

/// Drinks, reads, eats, zaps, puts on or takes off.
Result use_item(World& world, int slot, Point target);

inline constexpr content::Working splash{.shape = content::Shape::spot,
                                         .range = douse_range,
                                         .effects = {{.deed = content::Deed::soak}}};

/// Spends a sip from the flask.
Result throw_water(World& world, Point target);

}  // namespace gloam::rules

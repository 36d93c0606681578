#pragma once

#include "game/core/random/stream.hpp"
#include "game/rules/state/floor.hpp"

namespace gloam::rules {

/// Adds what this person sells, if anything, for as long as the floor has room for wares.
void stock_seller(Floor& floor, content::Person seller, int level, core::Stream& rolls);

}  // namespace gloam::rules

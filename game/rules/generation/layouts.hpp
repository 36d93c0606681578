#pragma once

#include "game/core/random/stream.hpp"
#include "game/rules/state/map.hpp"

namespace gloam::rules {

/// Rooms that each sprout from an earlier one, then tunnels that close loops. Always connected.
Map grow_room_tree(core::Stream& rolls, int rooms);

/// Random walks, smoothed. Always connected.
Map dig_caves(core::Stream& rolls, int cells);

}  // namespace gloam::rules

#pragma once

#include "game/tools/bot/memory.hpp"

namespace gloam::tools {

/// Walks up to something solid, and into it.
Choice bump_into(const View& view, const CellSet& cells);

/// A step of exploring, or of fetching what has been seen. Nothing when no safe way leads to more.
Choice explore_safely(const View& view);

/// Returns a step to shallow water, if the flask is low and some is known.
Choice fetch_water(const View& view);

/// Once the floor is done, takes the stairs or a portal, seeks the Keeper, or strikes the gong.
Choice move_on(const View& view, Memory& memory, core::Stream& whims);

/// Once the bot has the ember, runs for the way up, and at last for the beacon.
Choice run_home(const View& view, Memory& memory);

}  // namespace gloam::tools

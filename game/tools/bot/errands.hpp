#pragma once

#include "game/tools/bot/build.hpp"

namespace gloam::tools {

/// Calls on the traders and altars that it has seen on this floor: shops, heals, takes bounties,
/// and now and then makes an offering.
Choice run_errands(const View& view, const Build& build, Memory& memory, core::Stream& whims);

}  // namespace gloam::tools

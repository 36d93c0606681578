#pragma once

#include "game/tools/bot/build.hpp"

namespace gloam::tools {

/// What putting it on would add, in thousandths. 0 if it cannot be worn.
int gain_from_wearing(const View& view, const StrengthModel& scales, const rules::ItemFace& item);

/// Puts on the best of the pack's gear that is better than what is worn.
Choice wear_something(const View& view, const Build& build);

/// Wears what is better, drops what is not, and fetches better from the floor.
Choice manage_gear(const View& view, const Build& build, Memory& memory);

}  // namespace gloam::tools

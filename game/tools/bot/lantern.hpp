#pragma once

#include "game/tools/bot/battle.hpp"
#include "game/tools/bot/memory.hpp"
#include "game/tools/bot/policy.hpp"

namespace gloam::tools {

/// Opens or veils the lantern, if that is called for.
Choice tend_lantern(const View& view, Policy policy, const Battle& battle, Memory& memory);

/// Walks to a fire that is near, lighting it if need be, and waits there until dread is gone.
Choice ease_dread(const View& view, Memory& memory);

}  // namespace gloam::tools

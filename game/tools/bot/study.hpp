#pragma once

#include "game/tools/bot/build.hpp"

namespace gloam::tools {

/// The node that gives the build most for its cost, or nothing while points are saved for it.
Choice learn_something(const View& view, const Build& build);

/// Takes up a sustained spell that is worth its mana.
Choice sustain_something(const View& view, const Build& build);

}  // namespace gloam::tools

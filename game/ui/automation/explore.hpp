#pragma once

#include "game/ui/input/session.hpp"

namespace gloam::ui {

/// Walks to what has not been seen, fetching items, and stops at whatever wants a decision. In town
/// it calls at each trader, and then goes to the stairs.
void explore(Session& session);

/// Travels to the stairs onward, and until a way there is known explores, heeding nothing else.
void seek_way_onward(Session& session);

}  // namespace gloam::ui

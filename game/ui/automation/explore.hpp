#pragma once

#include "game/ui/input/session.hpp"

namespace gloam::ui {

/// Walks to what has not been seen, fetching items, and stops at whatever wants a decision. In town
/// it calls at each trader, and then goes to the stairs.
void explore(Session& session);

/// Explores, heeding nothing else, until a way onward is known.
void seek_way_onward(Session& session);

}  // namespace gloam::ui

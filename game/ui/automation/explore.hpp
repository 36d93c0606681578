#pragma once

#include "game/ui/input/session.hpp"

namespace gloam::ui {

/// Walks to what has not been seen, fetching items, and stops at whatever wants a decision. In town
/// it calls at each trader, and then goes to the stairs.
void explore(Session& session);

/// Travels to the onward stairs. Until a way there is known, it explores and ignores items.
void seek_way_onward(Session& session);

}  // namespace gloam::ui

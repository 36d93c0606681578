#pragma once

#include "game/ui/input/session.hpp"

namespace gloam::ui {

/// Handles a key that is pressed while no menu or prompt is open.
void press_on_map(Session& session, protocol::Key key);

}  // namespace gloam::ui

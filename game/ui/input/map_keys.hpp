#pragma once

#include "game/ui/input/session.hpp"

namespace gloam::ui {

/// A key pressed while no menu or prompt is open.
void press_on_map(Session& session, protocol::Key key);

}  // namespace gloam::ui

#pragma once

#include "game/ui/input/session.hpp"

namespace gloam::ui {

/// A key pressed in a menu or at a prompt.
void press_in_panel(Session& session, protocol::Key key);

}  // namespace gloam::ui

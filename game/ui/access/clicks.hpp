#pragma once

#include <vector>

#include "game/ui/drawing/controls.hpp"
#include "game/ui/input/session.hpp"

namespace gloam::ui {

/// Returns the keys that do what a click there means. Only keys are logged, so a game that is
/// played by touch replays like any other.
std::vector<protocol::Key> keys_for_click(const Session& session, const Controls& controls,
                                          protocol::Position place);

}  // namespace gloam::ui

#pragma once

#include <string>

#include "game/protocol/terminal/screen.hpp"

namespace gloam::web {

/// The JSON object that `ScreenView.apply` in assets/scripts/screen.js takes, to turn the one
/// screen into the other: `{"columns", "rows", "lines": {"ROW": [[text, classes], ...]}}`.
/// If their sizes differ, it has every line.
std::string screen_patch(const protocol::Screen& before, const protocol::Screen& after);

}  // namespace gloam::web

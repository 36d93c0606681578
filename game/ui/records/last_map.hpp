#pragma once

#include "game/protocol/terminal/screen.hpp"
#include "game/rules/knowledge/view.hpp"

namespace gloam::ui {

/// The dump's map, line for line and with its indent, in the colours that the player last saw.
protocol::Screen draw_last_map(const rules::View& view);

}  // namespace gloam::ui

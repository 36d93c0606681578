#pragma once

#include <vector>

#include "game/protocol/terminal/key.hpp"
#include "game/rules/knowledge/view.hpp"

namespace gloam::ui {

/// Returns the keys that give a command, starting and ending on the map, with the default options.
/// They answer confirmations, but not the guard against held keys, which Esc lifts. A step that
/// talks leaves no shop open. The list is empty for a command that no keys give, such as a
/// monster's.
std::vector<protocol::Key> keys_for(const rules::View& view, const rules::Command& command);

/// Returns the keys that begin a game from the first screen.
std::vector<protocol::Key> keys_for(content::Background background, content::People people);

}  // namespace gloam::ui

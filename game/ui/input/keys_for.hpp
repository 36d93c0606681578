#pragma once

#include <vector>

#include "game/protocol/terminal/key.hpp"
#include "game/rules/knowledge/view.hpp"

namespace gloam::ui {

/// The keys that give a player's command from the map and end on the map again, with the default
/// options. Confirmations are answered, and the guard against held keys is not: Esc lifts it.
/// A step that talks leaves no shop open. Empty for a command that
/// no keys give, such as a monster's.
std::vector<protocol::Key> keys_for(const rules::View& view, const rules::Command& command);

/// The keys that begin a game from the first screen.
std::vector<protocol::Key> keys_for(content::Background background, content::People people);

}  // namespace gloam::ui

#pragma once

#include "game/protocol/terminal/screen.hpp"
#include "game/rules/knowledge/view.hpp"

namespace gloam::ui {

/// One that has not noticed the player is in reverse. A hunter stands on red, and an ally on green.
protocol::Cell monster_cell(const rules::Sighting& monster);
protocol::Cell item_cell(const rules::ItemFace& face);
protocol::Cell person_cell(content::Person person);
/// In the demon's shape, while there is one.
protocol::Cell player_cell(const rules::View& view);

/// The cell's character without regard to light or place.
char plain_symbol(const rules::View& view, core::Point cell);

}  // namespace gloam::ui

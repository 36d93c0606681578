#pragma once

#include "game/protocol/terminal/screen.hpp"
#include "game/rules/knowledge/view.hpp"

namespace gloam::ui {

/// An unaware monster is drawn in reverse. A hunter has a red background, and an ally a green one.
protocol::Cell monster_cell(const rules::Sighting& monster);
/// A companion is the number of their seat.
protocol::Cell companion_cell(const rules::Companion& companion);
protocol::Cell item_cell(const rules::ItemFace& face);
protocol::Cell person_cell(content::Person person);
/// A player who has a demon is drawn in its shape.
protocol::Cell player_cell(const rules::View& view);

/// Returns the cell's character without regard to light or place.
char plain_symbol(const rules::View& view, core::Point cell);

}  // namespace gloam::ui

#pragma once

#include <vector>

#include "game/rules/knowledge/view.hpp"
#include "game/ui/words/messages.hpp"

namespace gloam::ui {

/// What the player knows of a cell, a paragraph to each message, in four lines of 80 columns.
/// For a monster, the odds both ways.
std::vector<Message> describe_cell(const rules::View& view, core::Point cell);

/// Returns the full description, for a page of its own. The first paragraph is a heading.
std::vector<Message> describe_cell_fully(const rules::View& view, core::Point cell);

/// "75% for 4-12 fire".
std::string odds_text(const rules::Odds& odds);

}  // namespace gloam::ui

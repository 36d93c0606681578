#pragma once

#include <vector>

#include "game/rules/knowledge/view.hpp"
#include "game/ui/words/messages.hpp"

namespace gloam::ui {

/// What the player knows of a cell, a paragraph to each message. For a monster, the odds both ways.
std::vector<Message> describe_cell(const rules::View& view, core::Point cell);

}  // namespace gloam::ui

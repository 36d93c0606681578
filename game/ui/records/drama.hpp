#pragma once

#include "game/rules/knowledge/view.hpp"

namespace gloam::ui {

/// Returns how much this moment is worth watching, from 0 to 100. The game must be under way.
int drama_of(const rules::View& view);

}  // namespace gloam::ui

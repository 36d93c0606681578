#pragma once

#include "game/rules/knowledge/view.hpp"

namespace gloam::ui {

/// How much this moment is worth watching, from 0 to 100. Only for a game under way.
int drama_of(const rules::View& view);

}  // namespace gloam::ui

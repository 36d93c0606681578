#pragma once

#include <string_view>

#include "game/rules/state/journal.hpp"

namespace gloam::ui {

/// The words for a spell that is a monster's nature rather than its magic: the last act of any,
/// and whatever one with no language does. Empty for a spell that is truly cast.
std::string_view natural_act_text(const rules::Event& cast);

}  // namespace gloam::ui

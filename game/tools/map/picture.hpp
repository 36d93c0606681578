#pragma once

#include <string>

#include "game/rules/state/floor.hpp"

namespace gloam::tools {

/// Returns a heading, the map with its monsters and loot, and a legend of all that is on it.
std::string picture_of(const rules::Floor& floor, content::Mode mode);

/// Draws only the part of the map round the floor's vaults, in the same form.
std::string picture_of_vaults(const rules::Floor& floor, content::Mode mode);

}  // namespace gloam::tools

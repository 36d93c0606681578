#pragma once

#include <string>

#include "game/rules/state/floor.hpp"

namespace gloam::tools {

/// A heading, the map with its monsters and loot, and a legend of all that is on it.
std::string picture_of(const rules::Floor& floor, content::Mode mode);

/// The same for the part of the map round its vaults.
std::string picture_of_vaults(const rules::Floor& floor, content::Mode mode);

}  // namespace gloam::tools

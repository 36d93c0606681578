#pragma once

#include <span>
#include <string>

#include "game/rules/knowledge/view.hpp"

namespace gloam::tools {

/// In peace: wears the best gear, drops the rest, and learns scrolls. Empty if all is in order.
std::string tend_belongings(const rules::View& view);

/// In a fight: the keys that use a potion or scroll, if the fight calls for one.
std::string reach_for_help(const rules::View& view, std::span<const rules::Sighting> threats);

}  // namespace gloam::tools

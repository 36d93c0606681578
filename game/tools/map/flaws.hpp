#pragma once

#include <optional>
#include <string_view>

#include "game/rules/state/floor.hpp"

namespace gloam::tools {

/// The first invariant that a newly made floor breaks.
std::optional<std::string_view> find_flaw(const rules::Floor& floor, content::Mode mode);

/// The same for the routes alone, after every dam has burst, all tinder has burnt and all ice has
/// melted.
std::optional<std::string_view> find_flaw_after_ruin(const rules::Floor& floor);

}  // namespace gloam::tools

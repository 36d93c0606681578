#pragma once

#include <optional>
#include <string_view>

#include "game/rules/state/floor.hpp"

namespace gloam::tools {

/// Returns the first invariant that a newly made floor breaks.
std::optional<std::string_view> find_flaw(const rules::Floor& floor, content::Mode mode);

/// What the rules leave when all tinder has burnt, all ice has melted and every dam has burst.
rules::Map ruin(const rules::Floor& floor, content::Mode mode);

/// Whether a change of terrain has cut off or destroyed what could be reached before.
std::optional<std::string_view> find_flaw_in_change(const rules::Floor& floor,
                                                    const rules::Map& changed);

}  // namespace gloam::tools

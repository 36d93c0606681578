#pragma once

#include <cstdint>
#include <string>

#include "daemon/tournaments/running/entrant_actions.hpp"

namespace gloam::daemon {

/// Returns text such as "starts in 2 d 3 h", "ends in 5 min", "being closed" or "closed". `now` is
/// in Unix seconds.
std::string time_left_text(const Tournament& tournament, std::int64_t now);

/// Returns the name if the tournament has no title.
const std::string& title_of(const Tournament& tournament);

/// Why the standings name no holder of any trophy yet. Empty if they may.
std::string why_trophies_wait(const Tournament& tournament);

}  // namespace gloam::daemon

#pragma once

#include <string>

#include "daemon/viewing/replay/replay_cursor.hpp"

namespace gloam::web {

/// The message that brings a page up to date. `heard` counts the page's requests so far, and
/// `shown` is the screen that it has. If it has none, it is also told the length and the
/// milestones.
std::string replay_report(const daemon::ReplayCursor& cursor, std::int64_t heard,
                          const std::optional<protocol::Screen>& shown);

}  // namespace gloam::web

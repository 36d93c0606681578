#pragma once

#include "game/protocol/log/event.hpp"

namespace gloam::daemon {

/// Returns those of the first `position` events that affect the rules, and then a fork event. With
/// the same ruleset, mode and seed it gives the same game, under any name and id. Throws
/// FormatError.
protocol::Log forked_log(const protocol::Log& log, std::uint32_t position, std::int64_t origin_id);

}  // namespace gloam::daemon

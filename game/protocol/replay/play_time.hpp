#pragma once

#include "game/protocol/log/event.hpp"

namespace gloam::protocol {

/// Returns the time at the keyboard, by the log's delays. `keys_taken` is the result's key count.
std::int64_t seconds_played(const Log& log, std::int64_t keys_taken);

}  // namespace gloam::protocol

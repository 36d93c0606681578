#pragma once

#include "game/protocol/log/event.hpp"

namespace gloam::protocol {

/// Real time at the keyboard, by the log's clock. `keys_taken` is the result's count of keys.
std::int64_t seconds_played(const Log& log, std::int64_t keys_taken);

}  // namespace gloam::protocol

#pragma once

#include <span>
#include <string>
#include <string_view>

#include "game/protocol/log/event.hpp"

namespace gloam::protocol {

/// A whole log, compressed: the form of a replay file, and of an ended game in the database.
std::string pack_log(std::span<const Event> log);

/// Throws FormatError, before allocating, for a log past the limits.
Log unpack_log(std::string_view packed);

}  // namespace gloam::protocol

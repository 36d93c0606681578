#pragma once

#include <string>
#include <string_view>

#include "game/protocol/wire/bytes.hpp"

namespace gloam::daemon {

// The few of SSH's data types (RFC 4251, section 5) that keys and signatures are made of.

std::string wire_word(std::uint32_t value);
std::string wire_string(std::string_view bytes);
/// Throws FormatError.
std::string_view read_wire_string(protocol::Reader& in);

std::string to_base64(std::string_view bytes);
/// Skips white space. Throws FormatError.
std::string from_base64(std::string_view text);

}  // namespace gloam::daemon

#pragma once

#include <array>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>

namespace gloam::protocol {

using Bytes32 = std::array<std::uint8_t, 32>;

/// Call this once before anything else that uses libsodium.
void start_crypto();

/// Returns bLAKE2b-256, as `b2sum -l 256` computes it.
Bytes32 digest(std::string_view bytes);
/// Returns the digest of length-prefixed parts. The first names the purpose.
Bytes32 digest_parts(std::initializer_list<std::string_view> parts);
Bytes32 random_bytes32();

std::string_view view(const Bytes32& bytes);
/// Throws FormatError unless there are 32 bytes.
Bytes32 to_bytes32(std::string_view bytes);

std::string to_hex(std::string_view bytes);
std::string to_hex(const Bytes32& bytes);
/// Throws FormatError.
std::string from_hex(std::string_view hex);

}  // namespace gloam::protocol

#include "game/core/values/hasher.hpp"

#include "game/protocol/wire/crypto.hpp"

namespace gloam::core {

Hasher::Hasher() {
  constexpr std::size_t usual_bytes = 16'384;
  bytes_.reserve(usual_bytes);
}

std::array<std::uint8_t, 32> Hasher::digest() const { return protocol::digest(bytes_); }

}  // namespace gloam::core

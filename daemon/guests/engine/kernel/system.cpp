#include "daemon/guests/engine/kernel/system.hpp"

#include <sodium.h>

namespace gloam::guest_engine {

void Entropy::fill(std::span<char> bytes) {
  const protocol::Bytes32 seed = protocol::digest_parts(
      {"gloam guest entropy", protocol::view(key_), std::to_string(draws_++)});
  randombytes_buf_deterministic(bytes.data(), bytes.size(), seed.data());
}

}  // namespace gloam::guest_engine

#include "game/protocol/replay/signature.hpp"

#include <sodium.h>

namespace gloam::protocol {
namespace {

struct KeyPair {
  explicit KeyPair(const Bytes32& seed) {
    crypto_sign_seed_keypair(public_key.data(), secret_key.data(), seed.data());
  }

  Bytes32 public_key{};
  std::array<unsigned char, crypto_sign_SECRETKEYBYTES> secret_key{};
};

}  // namespace

Bytes32 SigningKey::public_key() const { return KeyPair(secret_).public_key; }

Signature SigningKey::sign(const Bytes32& message) const {
  const KeyPair pair(secret_);
  std::string bytes(crypto_sign_BYTES, '\0');
  crypto_sign_detached(reinterpret_cast<unsigned char*>(bytes.data()), nullptr, message.data(),
                       message.size(), pair.secret_key.data());
  return {.public_key = pair.public_key, .bytes = bytes};
}

bool is_valid(const Signature& signature, const Bytes32& message) {
  return signature.bytes.size() == crypto_sign_BYTES &&
         crypto_sign_verify_detached(reinterpret_cast<const unsigned char*>(signature.bytes.data()),
                                     message.data(), message.size(),
                                     signature.public_key.data()) == 0;
}

std::string fingerprint(const Bytes32& public_key) {
  return to_hex(digest(view(public_key))).substr(0, 32);
}

}  // namespace gloam::protocol

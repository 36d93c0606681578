#pragma once

#include <string>
#include <string_view>

#include "game/protocol/wire/crypto.hpp"

namespace gloam::protocol {

/// An Ed25519 signature with the key that checks it.
struct Signature {
  Bytes32 public_key{};
  std::string bytes;
  bool operator==(const Signature&) const = default;
};

class SigningKey {
 public:
  explicit SigningKey(const Bytes32& secret) : secret_(secret) {}

  Bytes32 public_key() const;
  Signature sign(const Bytes32& message) const;

 private:
  Bytes32 secret_;
};

bool is_valid(const Signature& signature, const Bytes32& message);

/// A short name for a public key, for people to compare.
std::string fingerprint(const Bytes32& public_key);

}  // namespace gloam::protocol

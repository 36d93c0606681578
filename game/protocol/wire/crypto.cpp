#include "game/protocol/wire/crypto.hpp"

#include <sodium.h>

#include <algorithm>

#include "game/protocol/wire/bytes.hpp"

namespace gloam::protocol {

void start_crypto() {
  if (sodium_init() < 0) {
    throw std::runtime_error("libsodium could not start");
  }
}

Bytes32 digest(std::string_view bytes) {
  Bytes32 hash{};
  crypto_generichash_blake2b(hash.data(), hash.size(),
                             reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size(),
                             nullptr, 0);
  return hash;
}

Bytes32 digest_parts(std::initializer_list<std::string_view> parts) {
  Writer out;
  for (const std::string_view part : parts) {
    out.text(part);
  }
  return digest(out.bytes());
}

Bytes32 random_bytes32() {
  Bytes32 bytes{};
  randombytes_buf(bytes.data(), bytes.size());
  return bytes;
}

std::string_view view(const Bytes32& bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

Bytes32 to_bytes32(std::string_view bytes) {
  Bytes32 result{};
  if (bytes.size() != result.size()) {
    throw FormatError("a key or hash is not 32 bytes long");
  }
  std::ranges::copy(bytes, result.begin());
  return result;
}

std::string to_hex(std::string_view bytes) {
  std::string hex(bytes.size() * 2, '\0');
  sodium_bin2hex(hex.data(), hex.size() + 1, reinterpret_cast<const unsigned char*>(bytes.data()),
                 bytes.size());
  return hex;
}

std::string to_hex(const Bytes32& bytes) { return to_hex(view(bytes)); }

std::string from_hex(std::string_view hex) {
  std::string bytes(hex.size() / 2, '\0');
  if (sodium_hex2bin(reinterpret_cast<unsigned char*>(bytes.data()), bytes.size(), hex.data(),
                     hex.size(), nullptr, nullptr, nullptr) != 0) {
    throw FormatError("a value is not hexadecimal");
  }
  return bytes;
}

}  // namespace gloam::protocol

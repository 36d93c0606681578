#include "daemon/connections/messages/ssh_wire.hpp"

#include <sodium/utils.h>

namespace gloam::daemon {

std::string wire_word(std::uint32_t value) {
  return {static_cast<char>(value >> 24), static_cast<char>(value >> 16),
          static_cast<char>(value >> 8), static_cast<char>(value)};
}

std::string wire_string(std::string_view bytes) {
  return wire_word(static_cast<std::uint32_t>(bytes.size())).append(bytes);
}

std::string_view read_wire_string(protocol::Reader& in) {
  std::size_t size = 0;
  for (const char byte : in.raw(4)) {
    size = size << 8 | static_cast<std::uint8_t>(byte);
  }
  return in.raw(size);
}

std::string to_base64(std::string_view bytes) {
  std::string text(sodium_base64_encoded_len(bytes.size(), sodium_base64_VARIANT_ORIGINAL), '\0');
  sodium_bin2base64(text.data(), text.size(), reinterpret_cast<const unsigned char*>(bytes.data()),
                    bytes.size(), sodium_base64_VARIANT_ORIGINAL);
  text.pop_back();
  return text;
}

std::string from_base64(std::string_view text) {
  std::string bytes(text.size(), '\0');
  std::size_t size = 0;
  if (sodium_base642bin(reinterpret_cast<unsigned char*>(bytes.data()), bytes.size(), text.data(),
                        text.size(), " \t\r\n\v\f", &size, nullptr,
                        sodium_base64_VARIANT_ORIGINAL) != 0) {
    throw protocol::FormatError("a key is not in base64");
  }
  bytes.resize(size);
  return bytes;
}

}  // namespace gloam::daemon

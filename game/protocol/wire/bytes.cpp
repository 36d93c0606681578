#include "game/protocol/wire/bytes.hpp"

namespace gloam::protocol {

void Writer::number(std::uint64_t value) {
  for (; value >= 0x80; value >>= 7) {
    byte(static_cast<std::uint8_t>(value | 0x80));
  }
  byte(static_cast<std::uint8_t>(value));
}

void Writer::word(std::uint32_t value) {
  for (int shift = 0; shift < 32; shift += 8) {
    byte(static_cast<std::uint8_t>(value >> shift));
  }
}

void Writer::text(std::string_view bytes) {
  number(bytes.size());
  raw(bytes);
}

std::uint64_t Reader::number(std::uint64_t most) {
  std::uint64_t value = 0;
  for (int shift = 0; shift < 64; shift += 7) {
    const std::uint64_t part = byte();
    value |= (part & 0x7f) << shift;
    if (value > most || (shift == 63 && part > 1)) {
      break;
    }
    if (part < 0x80) {
      return value;
    }
  }
  throw FormatError("a number is out of range");
}

std::uint32_t Reader::number32() {
  return static_cast<std::uint32_t>(number(std::numeric_limits<std::uint32_t>::max()));
}

std::uint32_t Reader::word() {
  std::uint32_t value = 0;
  for (int shift = 0; shift < 32; shift += 8) {
    value |= std::uint32_t{byte()} << shift;
  }
  return value;
}

std::string_view Reader::raw(std::size_t count) {
  if (count > rest_.size()) {
    throw FormatError("the data ends too soon");
  }
  const std::string_view bytes = rest_.substr(0, count);
  rest_.remove_prefix(count);
  return bytes;
}

}  // namespace gloam::protocol

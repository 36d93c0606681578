#pragma once

#include <cstdint>
#include <limits>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>

namespace gloam::protocol {

/// Bytes that are not what their format requires. The message names the cause.
class FormatError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

class Writer {
 public:
  void byte(std::uint8_t value) { bytes_ += static_cast<char>(value); }
  /// Unsigned LEB128.
  void number(std::uint64_t value);
  /// Four bytes, least significant first.
  void word(std::uint32_t value);
  void raw(std::string_view bytes) { bytes_ += bytes; }
  /// Writes the length as a number, and then the bytes.
  void text(std::string_view bytes);

  const std::string& bytes() const { return bytes_; }
  std::string take() { return std::exchange(bytes_, {}); }

 private:
  std::string bytes_;
};

/// Reads what a Writer wrote, and throws FormatError on anything else.
class Reader {
 public:
  explicit Reader(std::string_view bytes) : rest_(bytes) {}

  bool empty() const { return rest_.empty(); }
  std::size_t remaining() const { return rest_.size(); }

  std::uint8_t byte() { return static_cast<std::uint8_t>(raw(1).front()); }
  std::uint64_t number(std::uint64_t most = std::numeric_limits<std::uint64_t>::max());
  std::uint32_t number32();
  std::uint32_t word();
  std::string_view raw(std::size_t count);
  std::string_view text() { return raw(number()); }

 private:
  std::string_view rest_;
};

}  // namespace gloam::protocol

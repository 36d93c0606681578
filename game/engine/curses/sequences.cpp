#include "game/engine/curses/sequences.hpp"

#include <algorithm>

namespace gloam::engine {

std::string_view first_piece(std::string_view bytes) {
  if (bytes.starts_with(sequence_start)) {
    const auto* const last = std::find_if(bytes.begin() + 2, bytes.end(),
                                          [](char byte) { return byte >= '@' && byte <= '~'; });
    return bytes.substr(0, last - bytes.begin() + 1);
  }
  if (bytes.starts_with("\x1b(") || bytes.starts_with("\x1b)")) {
    return bytes.substr(0, 3);
  }
  return bytes.substr(0, bytes.starts_with('\x1b') ? 2 : 1);
}

std::vector<int> numbers_in(std::string_view parameters) {
  std::vector<int> codes{0};
  for (const char character : parameters) {
    if (character == ';') {
      codes.push_back(0);
    } else if (character >= '0' && character <= '9' && codes.back() < 100) {
      codes.back() = 10 * codes.back() + character - '0';
    } else {
      return {};
    }
  }
  return codes;
}

}  // namespace gloam::engine

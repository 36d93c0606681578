#include "ops/bench/clients/painted_text.hpp"

#include <algorithm>
#include <cctype>
#include <cstdlib>

#include "daemon/base/system/unicode.hpp"

namespace gloam::ops {

void PaintedText::feed(std::string_view bytes) {
  for (const char character : bytes) {
    const auto byte = static_cast<unsigned char>(character);

    if (character == '\x1b' || !sequence_.empty()) {
      sequence_ += character;
      if (std::isalpha(byte) != 0) {
        obey_sequence();
        sequence_.clear();
      }
    } else if (character == '\b') {
      --pen_;
    } else if (character == '\r') {
      pen_ -= pen_ % size.columns;
    } else if (!daemon::continues_character(character) && pen_ < text_.size()) {
      text_[pen_++] = byte < 0x80 ? character : '?';
    }
  }
}

void PaintedText::obey_sequence() {
  const auto number_at = [&](std::size_t at) {
    return std::max<std::size_t>(std::strtoul(&sequence_[at], nullptr, 10), 1);
  };
  const std::size_t first = number_at(2);
  const std::size_t semicolon = sequence_.find(';');
  if (sequence_[1] != '[') {
    // ESC D moves down a row, and ESC M moves up.
    pen_ = sequence_[1] == 'D' ? pen_ + size.columns : pen_ - size.columns;
    return;
  }
  switch (sequence_.back()) {
    case 'A':
      pen_ -= first * size.columns;
      break;
    case 'B':
      pen_ += first * size.columns;
      break;
    case 'C':
      pen_ += first;
      break;
    case 'D':
      pen_ -= first;
      break;
    case 'H':
      pen_ = (first - 1) * size.columns +
             (semicolon == std::string::npos ? 0 : number_at(semicolon + 1) - 1);
      break;
    case 'J':
      std::ranges::fill(text_, ' ');
      break;
    default:
      break;
  }
}

}  // namespace gloam::ops

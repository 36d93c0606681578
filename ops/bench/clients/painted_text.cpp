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
        apply_sequence();
        sequence_.clear();
      }
    } else if (character == '\b') {
      --cursor_;
    } else if (character == '\r') {
      cursor_ -= cursor_ % size.columns;
    } else if (!daemon::continues_character(character) && cursor_ < text_.size()) {
      text_[cursor_++] = byte < 0x80 ? character : '?';
    }
  }
}

void PaintedText::apply_sequence() {
  const auto number_at = [&](std::size_t at) {
    return std::max<std::size_t>(std::strtoul(&sequence_[at], nullptr, 10), 1);
  };
  const std::size_t first = number_at(2);
  const std::size_t semicolon = sequence_.find(';');
  if (sequence_[1] != '[') {
    // ESC D moves down a row, and ESC M moves up.
    cursor_ = sequence_[1] == 'D' ? cursor_ + size.columns : cursor_ - size.columns;
    return;
  }
  switch (sequence_.back()) {
    case 'A':
      cursor_ -= first * size.columns;
      break;
    case 'B':
      cursor_ += first * size.columns;
      break;
    case 'C':
      cursor_ += first;
      break;
    case 'D':
      cursor_ -= first;
      break;
    case 'H':
      cursor_ = (first - 1) * size.columns +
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

#include "ops/bench/painted_text.hpp"

#include <algorithm>
#include <cctype>

namespace gloam::ops {

void PaintedText::feed(std::string_view bytes) {
  for (const char character : bytes) {
    const auto byte = static_cast<unsigned char>(character);
    const bool continues_character = (byte & 0xc0) == 0x80;
    if (character == '\x1b' || !sequence_.empty()) {
      sequence_ += character;
      if (std::isalpha(byte) != 0) {
        obey_sequence();
        sequence_.clear();
      }
    } else if (!continues_character && pen_ < text_.size()) {
      text_[pen_++] = byte < 0x80 ? character : '?';
    }
  }
}

void PaintedText::obey_sequence() {
  if (sequence_.back() == 'J') {
    std::ranges::fill(text_, ' ');
  } else if (sequence_ == "\x1b[H") {
    pen_ = 0;
  } else if (sequence_.back() == 'H') {
    const std::size_t row = std::stoul(sequence_.substr(2));
    const std::size_t column = std::stoul(sequence_.substr(sequence_.find(';') + 1));
    pen_ = (row - 1) * size.columns + column - 1;
  }
}

}  // namespace gloam::ops

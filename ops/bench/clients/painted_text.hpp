#pragma once

#include <string>
#include <string_view>

#include "game/protocol/terminal/screen.hpp"

namespace gloam::ops {

/// The text of an 80x24 screen that the daemon paints. It knows too little for an engine's output.
class PaintedText {
 public:
  void feed(std::string_view bytes);
  /// Row after row, with '?' for what is not ASCII.
  const std::string& text() const { return text_; }

 private:
  static constexpr protocol::Size size = protocol::standard_size;

  void obey_sequence();

  std::string text_ = std::string(std::size_t{size.columns} * size.rows, ' ');
  std::size_t pen_ = 0;
  /// An escape sequence that has begun.
  std::string sequence_;
};

}  // namespace gloam::ops

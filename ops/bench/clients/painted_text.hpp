#pragma once

#include <string>
#include <string_view>

#include "game/protocol/terminal/screen.hpp"

namespace gloam::ops {

/// The text of an 80x24 screen that the daemon paints. It cannot parse an engine's own output.
class PaintedText {
 public:
  void feed(std::string_view bytes);
  /// Returns the rows end to end, with '?' for any character that is not ASCII.
  const std::string& text() const { return text_; }

 private:
  static constexpr protocol::Size size = protocol::standard_size;

  void apply_sequence();

  std::string text_ = std::string(std::size_t{size.columns} * size.rows, ' ');
  std::size_t cursor_ = 0;
  /// The unfinished escape sequence, if any.
  std::string sequence_;
};

}  // namespace gloam::ops

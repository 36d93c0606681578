#pragma once

#include <string>
#include <string_view>
#include <utility>

namespace gloam::ui {

/// The dump as it is written: no line passes 79 columns or ends in a space.
class DumpText {
 public:
  void heading(std::string_view title);
  /// One that is too long goes on, indented, below.
  void line(std::string_view text);

  std::string text() && { return std::move(text_); }

 private:
  std::string text_;
};

}  // namespace gloam::ui

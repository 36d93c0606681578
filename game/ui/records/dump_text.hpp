#pragma once

#include <string>
#include <string_view>
#include <utility>

namespace gloam::ui {

/// The dump as it is written: no line passes 79 columns or ends in a space.
class DumpText {
 public:
  void heading(std::string_view title);
  /// A line that is too long is wrapped, and the rest is indented.
  void line(std::string_view text);

  std::string text() && { return std::move(text_); }

 private:
  std::string text_;
};

}  // namespace gloam::ui

#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace gloam::ui {

inline constexpr int help_width = 76;

/// A line that starts with '=' is a heading. Text between backticks is a key or a symbol. Without
/// those marks, no line is longer than help_width.
struct HelpPage {
  std::string title;
  std::vector<std::string> lines;
};

/// The pages that teach, and then the lists. The page of keys is not among them.
int help_page_count();
std::string_view help_title(int page);
HelpPage help_page(int page);

}  // namespace gloam::ui

#include "game/ui/drawing/overlay.hpp"

#include <algorithm>

#include "game/ui/words/text.hpp"

namespace gloam::ui {

std::vector<std::string> overlay_rows(std::string_view text, int width) {
  constexpr std::size_t most_lines = 4;
  constexpr int trim_width = 3;
  std::vector<std::string> rows;
  while (!text.empty() && rows.size() < most_lines) {
    const std::string_view line = text.substr(0, text.find('\n'));
    if (const std::string row = printable(line); width_of(row) > width - trim_width) {
      rows.push_back(row.substr(0, width - trim_width - 3) + "...");
    } else if (!row.empty()) {
      rows.push_back(row);
    }
    text.remove_prefix(std::min(text.size(), line.size() + 1));
  }
  return rows;
}

Pane draw_overlay(const Pane& pane, const std::vector<std::string>& rows) {
  constexpr Style style{.foreground = 152, .background = 236};
  const int top = pane.height - static_cast<int>(rows.size());
  int y = top;
  for (const std::string& row : rows) {
    // The bar sets the row apart from the game's messages where there is no colour.
    pane.put(0, y, {'|', u'\u2502', style});
    pane.write(1, y++, fill(" {} ", {row}), style);
  }
  return pane.part(0, 0, pane.width, top);
}

}  // namespace gloam::ui

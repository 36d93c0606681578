#include "game/ui/drawing/overlay.hpp"

#include <algorithm>

#include "game/ui/words/text.hpp"

namespace gloam::ui {
namespace {

std::vector<std::string> overlay_rows(std::string_view text, int width) {
  constexpr std::size_t most_lines = 4;
  // This is under half of the smallest map, so that its top or bottom is always clear of the
  // player.
  constexpr std::size_t most_rows = 8;
  std::vector<std::string> lines;
  while (!text.empty() && lines.size() < most_lines) {
    const std::string_view line = text.substr(0, text.find('\n'));
    if (!line.empty()) {
      lines.push_back(printable(line));
    }
    text.remove_prefix(std::min(text.size(), line.size() + 1));
  }
  std::vector<std::string> rows;
  for (const std::string& line : lines) {
    std::vector<std::string> parts = wrapped(line, width);
    if (const std::size_t share = most_rows / lines.size(); parts.size() > share) {
      parts.resize(share);
      parts.back() = parts.back().substr(0, width - 3) + "...";
    }
    rows.insert(rows.end(), parts.begin(), parts.end());
  }
  return rows;
}

}  // namespace

void draw_overlay(const Pane& map, std::string_view text, core::Point focus) {
  constexpr Style style{.foreground = 152, .background = 236};
  // The bar before each row sets it apart from the map where there is no colour.
  constexpr int trim_width = 3;
  const std::vector<std::string> rows = overlay_rows(text, map.width - trim_width);
  const int height = static_cast<int>(rows.size());
  const bool hides_focus =
      focus.y <= height && std::ranges::any_of(rows, [&](const std::string& row) {
        return focus.x <= width_of(row) + trim_width;
      });
  int y = hides_focus ? map.height - height : 0;
  for (const std::string& row : rows) {
    map.put(0, y, {'|', u'\u2502', style});
    map.write(1, y++, fill(" {} ", {row}), style);
  }
}

}  // namespace gloam::ui

#include "daemon/terminal/guest_picture.hpp"

namespace gloam::daemon {

// A stranger's words must not hide hit points, so a line that finds no blank place is left out.
// The top row comes last, since these games have their messages there.
void write_in_blanks(protocol::Screen& screen, const std::vector<std::string>& lines) {
  constexpr protocol::Style talk{.foreground = 153, .background = 17};
  const auto [columns, rows] = screen.size();
  auto line = lines.begin();
  for (int place = 1; place <= rows && line != lines.end(); ++place) {
    const int row = place % rows;
    const int start = columns - static_cast<int>(line->size()) - 2;
    if (std::ssize(screen.row_text(row)) <= start) {
      screen.write(start, row, ' ' + *line++ + ' ', talk);
    }
  }
}

protocol::Position corner_showing_cursor(const protocol::Screen& picture, protocol::Size window) {
  const auto [column, row] = picture.cursor.value_or(protocol::Position{});
  return {column < window.columns ? 0 : column - window.columns / 2,
          row < window.rows ? 0 : row - window.rows / 2};
}

}  // namespace gloam::daemon

#include "daemon/viewing/screens/viewport.hpp"

#include <algorithm>

namespace gloam::daemon {

void Viewport::draw(protocol::Screen& screen, const protocol::Screen& picture) {
  const auto [columns, rows] = picture.size();
  corner = {std::clamp(corner.column, 0, std::max(columns - screen.size().columns, 0)),
            std::clamp(corner.row, 0, std::max(rows - screen.size().rows, 0))};
  if (screen.size() == picture.size()) {
    screen = picture;
    return;
  }
  for (int row = corner.row; row < rows; ++row) {
    for (int column = corner.column; column < columns; ++column) {
      screen.put(column - corner.column, row - corner.row, picture.at(column, row));
    }
  }
  if (picture.cursor) {
    const int column = picture.cursor->column - corner.column;
    const int row = picture.cursor->row - corner.row;
    if (column >= 0 && row >= 0 && column < screen.size().columns && row < screen.size().rows) {
      screen.cursor = {column, row};
    }
  }
}

bool Viewport::pan(protocol::Key key) {
  using protocol::Key;
  corner.column += key == Key::right ? 10 : key == Key::left ? -10 : 0;
  corner.row += key == Key::down ? 4 : key == Key::up ? -4 : 0;
  return key >= Key::up && key <= Key::right;
}

}  // namespace gloam::daemon

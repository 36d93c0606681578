#include "daemon/lobby/look.hpp"

#include <algorithm>

namespace gloam::daemon::look {

using protocol::Key;
using protocol::key_of;

void draw_frame(protocol::Screen& screen, std::string_view title, std::string_view keys) {
  const auto [columns, rows] = screen.size();
  const int after_name = screen.write(margin, 0, "Gloam", lantern);
  screen.write(after_name + 2, 0, title, plain);
  for (int column = 0; column < columns; ++column) {
    screen.put(column, 1, {.ascii = '-', .glyph = u'\u2500', .style = dusk});
  }
  screen.write(margin, rows - 1, keys, faint);
}

void draw_message(protocol::Screen& screen, std::string_view message) {
  screen.write(margin, screen.size().rows - 2, message, alarm);
}

std::optional<int> scrolled(Key key, int place, int last, int page_length) {
  if (key == Key::up || key == key_of('k')) {
    place -= 1;
  } else if (key == Key::down || key == key_of('j')) {
    place += 1;
  } else if (key == Key::page_up || key == key_of('b')) {
    place -= page_length;
  } else if (key == Key::page_down || key == key_of(' ')) {
    place += page_length;
  } else if (key == Key::home || key == key_of('g')) {
    place = 0;
  } else if (key == Key::end || key == key_of('G')) {
    place = last;
  } else {
    return std::nullopt;
  }
  return std::clamp(place, 0, std::max(last, 0));
}

bool means_back(Key key) {
  return key == Key::escape || key == key_of('q') || key == Key::backspace;
}

}  // namespace gloam::daemon::look

#include "daemon/lobby/frame/style.hpp"

#include <algorithm>

#include "daemon/base/system/text.hpp"
#include "daemon/terminal/screen_text.hpp"

namespace gloam::daemon::style {

using protocol::Key;
using protocol::key_of;

void draw_frame(protocol::Screen& screen, std::string_view title, std::string_view keys,
                std::string_view name) {
  const auto [columns, rows] = screen.size();
  const int after_name = write_text(screen, margin, 0, name, lantern);
  write_text(screen, after_name + 2, 0, title, plain);
  for (int column = 0; column < columns; ++column) {
    screen.put(column, 1, {.ascii = '-', .glyph = u'\u2500', .style = dusk});
  }
  screen.write(margin, rows - 1, keys, faint);
}

void draw_message(protocol::Screen& screen, std::string_view message) {
  const auto [columns, rows] = screen.size();
  const auto lines = wrapped(message, std::max(20, columns - 2 * margin));
  int row = rows - 1 - static_cast<int>(lines.size());
  for (const std::string& line : lines) {
    screen.write(0, row, std::string(columns, ' '));
    write_text(screen, margin, row++, line, alarm);
  }
}

void draw_table(protocol::Screen& screen, std::string_view heading,
                const std::vector<std::string>& rows, int selected) {
  screen.write(margin, first_row, heading, faint);
  const int room = table_rows(screen.size());
  const int first = selected / room * room;
  for (int index = first; index < std::min(first + room, static_cast<int>(rows.size())); ++index) {
    const int row = first_row + 1 + index - first;
    screen.write(0, row, index == selected ? ">" : " ", lantern);
    write_text(screen, margin, row, rows[index], index == selected ? chosen : plain);
    if (index == selected) {
      screen.cursor = {0, row};
    }
  }
}

std::optional<int> table_row_at(protocol::Position place, protocol::Size size, int selected) {
  const int room = table_rows(size);
  const int line = place.row - first_row - 1;
  return line >= 0 && line < room ? std::optional(selected / room * room + line) : std::nullopt;
}

std::vector<KeyHint> hints_in(std::string_view row) {
  std::vector<KeyHint> hints;
  for (std::size_t start = 0;
       (start = row.find_first_not_of(' ', start)) != std::string_view::npos;) {
    const std::string_view hint = row.substr(start, row.find("  ", start) - start);
    const std::size_t colon = hint.find(": ");
    if (const auto key = protocol::key_named(hint.substr(0, hint.find_first_of(",: ", 1)));
        key && colon != std::string_view::npos) {
      hints.push_back({static_cast<int>(start), *key, std::string(hint.substr(colon + 2))});
    }
    start += hint.size();
  }
  return hints;
}

bool warn_if_too_small(protocol::Screen& screen) {
  const auto [columns, rows] = screen.size();
  if (columns >= protocol::standard_size.columns && rows >= protocol::standard_size.rows) {
    return false;
  }
  int row = 0;
  for (const std::string& line : wrapped("Watching needs a window of 80x24. q: back", columns)) {
    screen.write(0, row++, line, plain);
  }
  return true;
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

}  // namespace gloam::daemon::style

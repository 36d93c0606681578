#include "daemon/terminal/painter.hpp"

#include <boost/locale/utf.hpp>

#include <algorithm>
#include <array>
#include <iterator>

namespace gloam::daemon {
namespace {

using protocol::Position;
using protocol::Style;

std::string select_style(const Style& style, Colours colours) {
  constexpr int dark_grey = 8;
  const int basic = protocol::basic_colour(style.foreground);
  const bool is_bright = colours != Colours::full && basic > dark_grey;
  std::string codes = "\x1b[0";
  codes += style.bold || is_bright ? ";1" : "";
  codes += style.reverse ? ";7" : "";
  if (colours == Colours::full) {
    codes += ";38;5;" + std::to_string(style.foreground);
    codes += style.background == 0 ? ";40" : ";48;5;" + std::to_string(style.background);
  } else if (colours == Colours::basic) {
    const int foreground = basic == dark_grey ? 7 : basic % 8;
    const int background = protocol::basic_colour(style.background) % 8;
    codes += basic == dark_grey && !style.bold ? ";2;3" : ";3";
    codes += std::to_string(foreground) + ";4";
    codes += std::to_string(background == foreground ? 0 : background);
  }
  return codes + 'm';
}

std::string move_to(Position position) {
  return "\x1b[" + std::to_string(position.row + 1) + ';' + std::to_string(position.column + 1) +
         'H';
}

}  // namespace

Colours colours_of(std::string_view name) {
  static constexpr auto basic_terminals = std::to_array<std::string_view>(
      {"ansi", "cygwin", "linux", "putty", "rxvt", "screen", "tmux", "xterm"});
  if (name.starts_with("vt1") || name.starts_with("vt2") || name == "dumb" ||
      name.ends_with("-m") || name.ends_with("-mono")) {
    return Colours::none;
  }
  return name.ends_with("-color") || name.ends_with("-16color") ||
                 std::ranges::count(basic_terminals, name) > 0
             ? Colours::basic
             : Colours::full;
}

std::string paint(const protocol::Screen& before, const protocol::Screen& after, Palette palette) {
  const protocol::Size size = after.size();
  if (before.size() != size) {
    return select_style({}, palette.colours) + "\x1b[?25l\x1b[H\x1b[2J" +
           paint(protocol::Screen(size), after, palette);
  }
  std::string bytes;
  std::optional<Position> pen;
  std::optional<Style> ink;
  for (int row = 0; row < size.rows; ++row) {
    for (int column = 0; column < size.columns; ++column) {
      const protocol::Cell& cell = after.at(column, row);
      if (cell == before.at(column, row)) {
        continue;
      }
      if (pen != Position{column, row}) {
        bytes += move_to({column, row});
      }
      if (ink != cell.style) {
        bytes += select_style(cell.style, palette.colours);
      }
      append_utf8(bytes, palette.has_unicode && cell.glyph != 0 ? cell.glyph : cell.ascii);
      pen = Position{column + 1, row};
      ink = cell.style;
    }
  }
  if (ink && *ink != Style{}) {
    bytes += select_style({}, palette.colours);  // as an engine expects to find it
  }
  if (after.cursor && (pen || before.cursor != after.cursor)) {
    bytes += move_to(*after.cursor);
  }
  if (after.cursor.has_value() != before.cursor.has_value()) {
    bytes += after.cursor ? "\x1b[?25h" : "\x1b[?25l";
  }
  return bytes;
}

void append_utf8(std::string& text, char32_t character) {
  boost::locale::utf::utf_traits<char>::encode(character, std::back_inserter(text));
}

}  // namespace gloam::daemon

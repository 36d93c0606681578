#include "daemon/terminal/painter.hpp"

#include <boost/locale/utf.hpp>

#include <algorithm>
#include <array>
#include <iterator>

#include "game/protocol/terminal/moves.hpp"
#include "game/protocol/terminal/strokes.hpp"

namespace gloam::daemon {

using protocol::Ink;
using protocol::Position;

Colours colours_of(std::string_view name) {
  static constexpr auto basic_terminals = std::to_array<std::string_view>(
      {"ansi", "cygwin", "linux", "putty", "rxvt", "screen", "tmux", "xterm"});
  if (name.starts_with("vt1") || name.starts_with("vt2") || name == "dumb" ||
      name.ends_with("-m") || name.ends_with("-mono")) {
    return Colours::none;
  }
  return name.ends_with("-color") || name.ends_with("-16color") ||
                 std::ranges::count(basic_terminals, name) > 0
             ? Colours::eight
             : Colours::full;
}

std::string paint(const protocol::Screen& before, const protocol::Screen& after,
                  const Palette& palette) {
  const protocol::Size size = after.size();
  // Each paint begins and ends in this ink.
  const Ink plain = mark_for({}, palette).ink;
  if (before.size() != size) {
    return change_ink(std::nullopt, plain) + "\x1b[?25l\x1b[H\x1b[2J" +
           paint(protocol::Screen(size), after, palette);
  }
  std::string bytes;
  std::optional<Position> pen;
  Ink ink = plain;
  for (const protocol::Stroke& stroke : plan_strokes(before, after, palette)) {
    bytes += shortest_move(pen, stroke.start, palette);
    if (!stroke.is_blank || !are_alike_for_blanks(ink, stroke.ink)) {
      bytes += change_ink(ink, stroke.ink);
      ink = stroke.ink;
    }
    const int end = stroke.start.column + stroke.length;
    for (int column = stroke.start.column; column < end; ++column) {
      append_utf8(bytes, mark_for(after.at(column, stroke.start.row), palette).character);
    }
    // Terminals disagree on where the cursor is after the last column.
    pen = end < size.columns ? std::optional(Position{end, stroke.start.row}) : std::nullopt;
  }
  bytes += change_ink(ink, plain);
  if (after.cursor && (!bytes.empty() || before.cursor != after.cursor)) {
    bytes += shortest_move(pen, *after.cursor, palette);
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

#include "daemon/terminal/painter.hpp"

#include <algorithm>
#include <array>

namespace gloam::daemon {

using protocol::Ink;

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
  protocol::Brush brush(palette, plain);
  brush.paint(before, after);
  brush.dip(plain);
  if (after.cursor && (brush.has_bytes() || before.cursor != after.cursor)) {
    brush.move_to(*after.cursor);
  }
  std::string bytes = brush.take_bytes();
  if (after.cursor.has_value() != before.cursor.has_value()) {
    bytes += after.cursor ? "\x1b[?25h" : "\x1b[?25l";
  }
  return bytes;
}

}  // namespace gloam::daemon

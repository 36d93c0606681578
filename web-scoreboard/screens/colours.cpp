#include "web-scoreboard/screens/colours.hpp"

#include <array>
#include <utility>

namespace gloam::web {

protocol::Mark unreversed_mark(protocol::Cell cell) {
  cell.style.underline = false;  // A run cannot be underlined.
  protocol::Mark mark = protocol::mark_for(cell, {.has_unicode = true});
  if (std::exchange(mark.ink.reverse, false)) {
    std::swap(mark.ink.foreground, mark.ink.background);
  }
  return mark;
}

int rgb_of_colour(int colour) {
  // xterm's own blue and dark grey are lost on a dark page. Black is --night in tokens.css.
  static constexpr std::array basic{0x0f0d17, 0xe0604f, 0x6fb56c, 0xd19a4a, 0x6489dc, 0xb57bd0,
                                    0x5cb3b3, 0xcbc5bb, 0x7f7896, 0xff8a70, 0xa3e09c, 0xffd479,
                                    0x9cc2f5, 0xe2a6f5, 0x93e3de, 0xfffaf0};
  constexpr int first_of_cube = 16;
  constexpr int first_grey = 232;
  if (colour < first_of_cube) {
    return basic.at(colour);
  }
  if (colour >= first_grey) {
    return (8 + 10 * (colour - first_grey)) * 0x010101;
  }
  static constexpr std::array levels{0x00, 0x5f, 0x87, 0xaf, 0xd7, 0xff};
  const int place = colour - first_of_cube;
  return levels.at(place / 36) << 16 | levels.at(place / 6 % 6) << 8 | levels.at(place % 6);
}

}  // namespace gloam::web

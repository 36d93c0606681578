#pragma once

#include <array>
#include <optional>
#include <span>

#include "game/protocol/terminal/screen.hpp"

// A character that is two columns wide takes two cells, whose glyphs hold ten of its bits each, in
// the range of UTF-16's surrogates. A half that has lost its partner shows its ASCII.

namespace gloam::daemon {

inline constexpr char16_t first_left_half = 0xd800;
inline constexpr char16_t first_right_half = 0xdc00;

constexpr bool may_be_wide(char32_t character) {
  return (character >= 0x1100 && character < 0xd800) ||
         (character >= 0xf900 && character < 0x40000);
}

inline std::array<protocol::Cell, 2> wide_cells(char32_t character, protocol::Style style) {
  std::array<protocol::Cell, 2> cells{{{.ascii = '?', .style = style}, {.style = style}}};
  if (may_be_wide(character)) {
    cells[0].glyph = static_cast<char16_t>(first_left_half + (character >> 10));
    cells[1].glyph = static_cast<char16_t>(first_right_half + (character & 0x3ff));
  }
  return cells;
}

/// Returns the wide character with which the cells begin, if any.
inline std::optional<char32_t> wide_character(std::span<const protocol::Cell> cells) {
  if (cells.size() < 2 || !cells[0].is_half() || cells[0].glyph >= first_right_half ||
      cells[1].glyph < first_right_half) {
    return std::nullopt;
  }
  const char32_t character = (cells[0].glyph & 0x3ff) << 10 | (cells[1].glyph & 0x3ff);
  return may_be_wide(character) ? std::optional(character) : std::nullopt;
}

}  // namespace gloam::daemon

#pragma once

#include <optional>
#include <string>

#include "game/protocol/terminal/palette.hpp"

namespace gloam::protocol {

/// Writes changes of screen for a terminal that speaks ECMA-48, and remembers where that leaves
/// its cursor, and which colours and attributes (its `Ink`) it will write in.
class ScreenWriter {
 public:
  /// An empty `ink` means that the terminal's ink is unknown. The cursor's place starts unknown.
  ScreenWriter(const Palette& palette, const std::optional<Ink>& ink, bool erases_in_colour = false)
      : palette_(palette), erases_in_colour_(erases_in_colour), ink_(ink) {}

  /// Paints the cells that differ, and ignores the screens' cursors. The sizes must be equal.
  void paint(const Screen& before, const Screen& after);
  /// Moves the rows from `top` to `bottom` up, or down if `distance` is negative. The terminal must
  /// erase in colour.
  void scroll(int top, int bottom, int distance);
  void move_to(Position place);
  void set_ink(const Ink& ink);

  bool has_bytes() const { return !bytes_.empty(); }
  std::string take_bytes();

 private:
  void set_ink_for_blanks(const Ink& ink);

  Palette palette_;
  bool erases_in_colour_;
  std::optional<Ink> ink_;
  std::optional<Position> place_;
  std::string bytes_;
};

void append_utf8(std::string& text, char32_t character);

}  // namespace gloam::protocol

#pragma once

#include <string>

namespace gloam::engine {

/// `term` if terminfo describes it and it can move its cursor, and otherwise a close relative.
std::string usable_terminal_name(const std::string& term);

/// What the description that ncurses has in use promises.
struct Dialect {
  /// It moves, scrolls and takes 256 colours as ECMA-48 and xterm have it.
  bool is_standard = false;
  /// Erasing and scrolling fill with the background colour.
  bool erases_in_colour = false;
};
Dialect current_dialect();

}  // namespace gloam::engine

#include "game/engine/curses/terminfo.hpp"

#include <unistd.h>

// Last and in a file of its own: term.h defines hundreds of macros such as `columns`.
#define NCURSES_NOMACROS
#include <curses.h>
#include <term.h>

namespace gloam::engine {

std::string usable_terminal_name(const std::string& term) {
  int status = 0;
  if (term.empty() || setupterm(term.c_str(), STDOUT_FILENO, &status) != OK) {
    // The terminals that terminfo does not know yet all imitate xterm.
    return "xterm-256color";
  }
  const bool can_move = cursor_address != nullptr;
  del_curterm(cur_term);
  return can_move ? term : "vt100";
}

Dialect current_dialect() {
  const auto gives = [](const char* capability, int first, int second, std::string_view bytes) {
    const char* const result = capability != nullptr ? tiparm(capability, first, second) : nullptr;
    return result != nullptr && result == bytes;
  };
  // Without the glitch, a character in the last corner would scroll the screen.
  return {.is_standard = eat_newline_glitch && gives(cursor_address, 4, 9, "\x1b[5;10H") &&
                         gives(change_scroll_region, 4, 9, "\x1b[5;10r") &&
                         gives(set_a_foreground, 200, 0, "\x1b[38;5;200m"),
          .erases_in_colour = back_color_erase && gives(erase_chars, 9, 0, "\x1b[9X")};
}

}  // namespace gloam::engine

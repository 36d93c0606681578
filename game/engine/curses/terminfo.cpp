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

}  // namespace gloam::engine

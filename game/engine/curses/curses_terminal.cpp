#include "game/engine/curses/curses_terminal.hpp"

#include <unistd.h>

#include <array>
#include <charconv>
#include <climits>
#include <clocale>
#include <cstdlib>
#include <cwchar>
#include <stdexcept>
#include <utility>

#include "game/engine/curses/terminfo.hpp"
#include "game/protocol/wire/messages.hpp"

// Last, and without its function-like macros, which take names such as `move` and `erase`.
#define NCURSES_NOMACROS
#define NCURSES_WIDECHAR 1
#include <curses.h>

namespace gloam::engine {
namespace {

bool load_utf8_locale() {
  if (std::setlocale(LC_CTYPE, "C.UTF-8") == nullptr) {
    return false;
  }
  // glibc looks for its converter at first use, and by then no file can be opened.
  std::array<char, MB_LEN_MAX> bytes{};
  std::mbstate_t state{};
  return std::wcrtomb(bytes.data(), L'\u00b7', &state) == 2;
}

// ncurses can only write to a descriptor. Reading its bytes back makes each paint one message.
std::string take_scratch() {
  constexpr int scratch = protocol::scratch_descriptor;
  const off_t size = lseek(scratch, 0, SEEK_CUR);
  std::string bytes(std::max<off_t>(size, 0), '\0');
  if (pread(scratch, bytes.data(), bytes.size(), 0) != size || lseek(scratch, 0, SEEK_SET) != 0) {
    throw std::runtime_error("the scratch file cannot be read");
  }
  return bytes;
}

// ncurses repeats a character with `ESC [ n b`, which many terminals that call themselves xterm
// lack or get wrong.
std::string with_repeats_spelt_out(std::string_view bytes) {
  std::string result;
  for (std::size_t start = 0; (start = bytes.find("\x1b[")) != std::string_view::npos;) {
    std::size_t count = 0;
    const char* const stop =
        std::from_chars(bytes.data() + start + 2, bytes.data() + bytes.size(), count).ptr;
    const std::size_t end = stop - bytes.data();
    const bool is_repeat = start > 0 && bytes.substr(end).starts_with('b');
    result += bytes.substr(0, is_repeat ? start : end);
    result.append(is_repeat ? count : 0, result.back());
    bytes.remove_prefix(is_repeat ? end + 1 : end);
  }
  return result += bytes;
}

struct Ink {
  attr_t attributes = A_NORMAL;
  int pair = 0;
};

Ink ink_for(const protocol::Style& style) {
  Ink ink{.attributes = (style.bold ? A_BOLD : A_NORMAL) | (style.reverse ? A_REVERSE : A_NORMAL)};
  int foreground = style.foreground;
  int background = style.background;
  // With more than 256, a terminal takes colour numbers as red, green and blue.
  if (COLORS != 256) {
    constexpr int dark_grey = 8;
    foreground = protocol::basic_colour(style.foreground);
    background = protocol::basic_colour(style.background) % 8;
    if (COLORS != 16 && foreground >= dark_grey) {
      // Bold black, the usual dark grey, is invisible on many terminals.
      ink.attributes |= foreground == dark_grey ? A_DIM : A_BOLD;
      foreground = foreground == dark_grey ? COLOR_WHITE : foreground - 8;
    }
    if (background == foreground) {
      background = COLOR_BLACK;
    }
  }
  if (COLORS >= 8 && (foreground != COLOR_WHITE || background != COLOR_BLACK)) {
    ink.pair = std::max(0, alloc_pair(foreground, background));
  }
  return ink;
}

}  // namespace

CursesTerminal::CursesTerminal(const std::string& term, bool wants_unicode)
    : has_unicode_(wants_unicode && load_utf8_locale()) {
  // There is no terminal to ask for a size, and delays for hardware terminals would sleep.
  setenv("LINES", "24", 1);
  setenv("COLUMNS", "80", 1);
  setenv("NCURSES_NO_PADDING", "1", 1);
  static_assert(protocol::scratch_descriptor == STDOUT_FILENO);
  if (newterm(usable_terminal_name(term).c_str(), stdout, stdin) == nullptr) {
    throw std::runtime_error("no terminal description can be read: install ncurses-base");
  }
  typeahead(-1);
  start_color();
  // Until it has been suspended and resumed once, ncurses writes at every move of the cursor.
  endwin();
  take_scratch();
  wrefresh(stdscr);
}

std::string CursesTerminal::paint(const protocol::Screen& screen) {
  const protocol::Size size = screen.size();
  if (size != painted_.size()) {
    resize_term(size.rows, size.columns);
    werase(stdscr);
    painted_ = protocol::Screen(size);
    forget();
  }
  for (int row = 0; row < size.rows; ++row) {
    for (int column = 0; column < size.columns; ++column) {
      if (screen.at(column, row) != painted_.at(column, row)) {
        put(column, row, screen.at(column, row));
      }
    }
  }
  leaveok(stdscr, !screen.cursor);
  if (screen.cursor) {
    wmove(stdscr, screen.cursor->row, screen.cursor->column);
  }
  curs_set(screen.cursor ? 1 : 0);
  wrefresh(stdscr);
  painted_ = screen;
  return with_repeats_spelt_out(std::exchange(unsent_, {}) + take_scratch());
}

void CursesTerminal::forget() {
  // ncurses moves from where it last left the cursor, so both it and the terminal are sent home.
  leaveok(stdscr, false);
  wmove(stdscr, 0, 0);
  wrefresh(stdscr);
  unsent_ += take_scratch() + "\x1b[H";
  clearok(curscr, true);
  curs_set(1);  // ncurses sends the cursor's state only when it changes
}

void CursesTerminal::put(int column, int row, const protocol::Cell& cell) const {
  const bool is_wide = has_unicode_ && cell.glyph != 0;
  const std::array<wchar_t, 2> text{is_wide ? wchar_t{cell.glyph} : wchar_t{cell.ascii}, L'\0'};
  Ink ink = ink_for(cell.style);
  cchar_t character{};
  setcchar(&character, text.data(), ink.attributes, 0, &ink.pair);
  mvwadd_wchnstr(stdscr, row, column, &character, 1);
}

}  // namespace gloam::engine

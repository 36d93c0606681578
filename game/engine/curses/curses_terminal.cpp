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

#include "game/engine/curses/shift.hpp"
#include "game/protocol/terminal/strokes.hpp"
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

SCREEN* open_screen(const std::string& name) {
  static_assert(protocol::scratch_descriptor == STDOUT_FILENO);
  SCREEN* const opened = newterm(name.c_str(), stdout, stdin);
  if (opened == nullptr) {
    throw std::runtime_error("no terminal description can be read: install ncurses-base");
  }
  typeahead(-1);
  start_color();
  // Until it has been suspended and resumed once, ncurses writes at every move of the cursor.
  endwin();
  take_scratch();
  wrefresh(stdscr);
  return opened;
}

protocol::Colours colours_of_screen() {
  using enum protocol::Colours;
  // With more than 256, a terminal takes colour numbers as red, green and blue.
  return COLORS == 256 ? full : COLORS == 16 ? sixteen : COLORS >= 8 ? eight : none;
}

void put_mark(int column, int row, const protocol::Mark& mark) {
  const protocol::Ink& ink = mark.ink;
  const bool is_plain = ink.foreground == protocol::Ink::terminal_default ||
                        (ink.foreground == COLOR_WHITE && ink.background == COLOR_BLACK);
  int pair = is_plain ? 0 : std::max(0, alloc_pair(ink.foreground, ink.background));
  const attr_t attributes = (ink.bold ? A_BOLD : A_NORMAL) | (ink.dim ? A_DIM : A_NORMAL) |
                            (ink.reverse ? A_REVERSE : A_NORMAL);
  const std::array<wchar_t, 2> text{static_cast<wchar_t>(mark.character), L'\0'};
  cchar_t character{};
  setcchar(&character, text.data(), attributes, 0, &pair);
  mvwadd_wchnstr(stdscr, row, column, &character, 1);
}

}  // namespace

CursesTerminal::CursesTerminal(const std::string& term, bool wants_unicode)
    : can_encode_unicode_(load_utf8_locale()) {
  // There is no terminal to ask for a size, so screens start small and grow when they are used.
  setenv("LINES", "2", 1);
  setenv("COLUMNS", "2", 1);
  // Delays for hardware terminals would sleep.
  setenv("NCURSES_NO_PADDING", "1", 1);
  const std::string name = usable_terminal_name(term);
  const std::string relative = usable_terminal_name(name + "-256color");
  described_ = colourful_ = open_screen(name);
  // ncurses has set a scrolling region of two rows, and sets none when it grows.
  unsent_ = take_scratch() + "\x1b[r";
  abilities_ = {.colours = colours_of_screen(), .has_unicode = wants_unicode};
  dialect_ = current_dialect();
  if (abilities_.colours != protocol::Colours::full) {
    colourful_ = open_screen(relative);
    take_scratch();
  }
}

std::string CursesTerminal::paint(const protocol::Screen& picture,
                                  const protocol::Fields& options) {
  protocol::Palette palette = with_options(abilities_, options);
  palette.has_unicode = palette.has_unicode && can_encode_unicode_;
  const bool is_fresh = std::exchange(is_forgotten_, false) || picture.size() != painted_.size() ||
                        palette != palette_;
  if (!is_fresh && writer_) {
    return paint_changes(picture);
  }
  if (is_fresh) {
    start_afresh(picture.size(), palette);
  }
  std::string bytes = paint_by_curses(picture, is_fresh);
  if (writer_) {
    bytes += picture.cursor ? "\x1b[?25h" : "\x1b[?25l";  // ncurses may have the wrong idea.
  }
  return bytes;
}

std::string CursesTerminal::paint_changes(const protocol::Screen& picture) {
  if (const auto shift = dialect_.erases_in_colour ? best_shift(painted_, picture) : std::nullopt) {
    writer_->scroll(shift->top, shift->bottom, shift->distance);
    painted_ = shifted(painted_, *shift);
  }
  writer_->paint(painted_, picture);
  if (picture.cursor) {
    writer_->move_to(*picture.cursor);
  }
  std::string bytes = writer_->take_bytes();
  if (picture.cursor.has_value() != painted_.cursor.has_value()) {
    bytes += picture.cursor ? "\x1b[?25h" : "\x1b[?25l";
  }
  painted_ = picture;
  return bytes;
}

std::string CursesTerminal::paint_by_curses(const protocol::Screen& picture, bool is_fresh) {
  leaveok(stdscr, true);
  if (!is_fresh) {
    scroll_towards(picture);
  }

  // Left to itself, ncurses paints in reading order, and changes colour at almost every cell.
  protocol::Ink ink;
  for (const protocol::Stroke& stroke : plan_strokes(painted_, picture, palette_)) {
    if (!stroke.is_blank && std::exchange(ink, stroke.ink) != stroke.ink && !is_fresh) {
      wrefresh(stdscr);
    }
    const auto [first, row] = stroke.start;
    for (int column = first; column < first + stroke.length; ++column) {
      put_mark(column, row, mark_for(picture.at(column, row), palette_));
    }
  }

  leaveok(stdscr, !picture.cursor);
  if (picture.cursor) {
    wmove(stdscr, picture.cursor->row, picture.cursor->column);
  }
  curs_set(picture.cursor ? 1 : 0);
  wrefresh(stdscr);
  painted_ = picture;
  const std::string bytes = with_repeats_spelt_out(std::exchange(unsent_, {}) + take_scratch());
  return attribute_filter_.shorten(bytes);
}

void CursesTerminal::forget() { is_forgotten_ = true; }

void CursesTerminal::scroll_towards(const protocol::Screen& picture) {
  // Unless the terminal erases in the background colour, ncurses must paint each uncovered cell.
  if (tigetstr("csr") == nullptr || tigetflag("bce") <= 0) {
    return;
  }
  if (const std::optional<Shift> shift = best_shift(painted_, picture)) {
    // ncurses notices moved rows only while they are otherwise unchanged.
    scrollok(stdscr, true);
    wsetscrreg(stdscr, shift->top, shift->bottom);
    wscrl(stdscr, shift->distance);
    scrollok(stdscr, false);
    wrefresh(stdscr);
    painted_ = shifted(painted_, *shift);
  }
}

void CursesTerminal::start_afresh(protocol::Size size, const protocol::Palette& palette) {
  set_term(palette.colours > abilities_.colours ? colourful_ : described_);
  resize_term(size.rows, size.columns);
  const bool has_colours = palette.colours != protocol::Colours::none;
  assume_default_colors(has_colours ? COLOR_WHITE : -1, has_colours ? COLOR_BLACK : -1);
  werase(stdscr);
  // ncurses moves from where it last left the cursor, so both it and the terminal are sent home.
  leaveok(stdscr, false);
  wmove(stdscr, 0, 0);
  wrefresh(stdscr);
  curs_set(1);  // ncurses sends the cursor's state only when it changes
  // The other description may have left colours that this one cannot turn off.
  unsent_ += take_scratch() + "\x1b[m\x1b[H";
  clearok(curscr, true);
  attribute_filter_.forget();

  writer_.reset();
  if (dialect_.is_standard && palette.colours == protocol::Colours::full) {
    writer_.emplace(palette, std::nullopt, dialect_.erases_in_colour);
  }
  palette_ = palette;
  painted_ = protocol::Screen(size);
}

}  // namespace gloam::engine

#include "daemon/guests/keeper/parts/virtual_terminal.hpp"

#include <vterm.h>

#include <algorithm>

#include "daemon/guests/keeper/parts/glyphs.hpp"
#include "daemon/terminal/wide_cells.hpp"
#include "game/protocol/terminal/screen_writer.hpp"

namespace gloam::keeper {
namespace {

using protocol::Key;

protocol::Colour palette_index(const VTermColor& colour, protocol::Colour usual) {
  if (VTERM_COLOR_IS_DEFAULT_FG(&colour) || VTERM_COLOR_IS_DEFAULT_BG(&colour)) {
    return usual;
  }
  if (VTERM_COLOR_IS_INDEXED(&colour)) {
    return colour.indexed.idx;
  }
  const auto level = [](int channel) {
    return channel < 48 ? 0 : std::max(1, (channel - 35) / 40);
  };
  return static_cast<protocol::Colour>(16 + 36 * level(colour.rgb.red) +
                                       6 * level(colour.rgb.green) + level(colour.rgb.blue));
}

// Roguelikes use bold for the bright colours, and bold black for dark grey.
protocol::Style brightened(protocol::Style style) {
  if (style.bold && style.foreground < 8) {
    style.bold = style.foreground != 0;
    style.foreground += 8;
  }
  return style;
}

VTermKey library_key(Key key) {
  switch (key) {
    case Key::tab:
      return VTERM_KEY_TAB;
    case Key::up:
      return VTERM_KEY_UP;
    case Key::down:
      return VTERM_KEY_DOWN;
    case Key::left:
      return VTERM_KEY_LEFT;
    case Key::right:
      return VTERM_KEY_RIGHT;
    case Key::home:
      return VTERM_KEY_HOME;
    case Key::end:
      return VTERM_KEY_END;
    case Key::page_up:
      return VTERM_KEY_PAGEUP;
    case Key::page_down:
      return VTERM_KEY_PAGEDOWN;
    case Key::insert:
      return VTERM_KEY_INS;
    case Key::erase:
      return VTERM_KEY_DEL;
    default:
      return key >= Key::f1 && key <= protocol::function_key(12)
                 ? static_cast<VTermKey>(VTERM_KEY_FUNCTION(1 + code(key) - code(Key::f1)))
                 : VTERM_KEY_NONE;
  }
}

}  // namespace

struct VirtualTerminal::Callbacks {
  static VirtualTerminal& self(void* user) { return *static_cast<VirtualTerminal*>(user); }

  static int put_glyph(VTermGlyphInfo* glyph, VTermPos place, void* user) {
    VirtualTerminal& terminal = self(user);
    const protocol::Style style = brightened(terminal.pen_);
    if (glyph->width > 1) {
      const auto [left, right] = daemon::wide_cells(glyph->chars[0], style);
      terminal.screen_.put(place.col, place.row, left);
      terminal.screen_.put(place.col + 1, place.row, right);
    } else {
      terminal.screen_.put(place.col, place.row,
                           cell_for(glyph->chars[0], terminal.charset_, style));
    }
    if (glyph->chars[0] != ' ') {
      terminal.extent_ = {std::max(terminal.extent_.columns, place.col + glyph->width),
                          std::max(terminal.extent_.rows, place.row + 1)};
    }
    return 1;
  }

  // The rectangles may overlap, so copying starts at the side that the cells move towards.
  static int move_cells(VTermRect to, VTermRect from, void* user) {
    protocol::Screen& screen = self(user).screen_;
    const auto [columns, rows] = screen.size();
    const int height = std::min(from.end_row, rows) - from.start_row;
    const int width = std::min(from.end_col, columns) - from.start_col;
    for (int down = 0; down < height && from.start_row >= 0 && from.start_col >= 0; ++down) {
      const int row = to.start_row > from.start_row ? height - 1 - down : down;
      for (int along = 0; along < width; ++along) {
        const int column = to.start_col > from.start_col ? width - 1 - along : along;
        screen.put(to.start_col + column, to.start_row + row,
                   screen.at(from.start_col + column, from.start_row + row));
      }
    }
    return 1;
  }

  static int erase(VTermRect area, int /*is_selective*/, void* user) {
    VirtualTerminal& terminal = self(user);
    const protocol::Cell blank{.style = {.background = terminal.pen_.background}};
    const auto [columns, rows] = terminal.screen_.size();
    for (int row = std::max(area.start_row, 0); row < std::min(area.end_row, rows); ++row) {
      for (int column = std::max(area.start_col, 0); column < std::min(area.end_col, columns);
           ++column) {
        terminal.screen_.put(column, row, blank);
      }
    }
    return 1;
  }

  static int set_pen(VTermAttr attribute, VTermValue* value, void* user) {
    protocol::Style& pen = self(user).pen_;
    if (attribute == VTERM_ATTR_BOLD) {
      pen.bold = value->boolean != 0;
    } else if (attribute == VTERM_ATTR_REVERSE) {
      pen.reverse = value->boolean != 0;
    } else if (attribute == VTERM_ATTR_UNDERLINE) {
      pen.underline = value->number != 0;
    } else if (attribute == VTERM_ATTR_FOREGROUND) {
      pen.foreground = palette_index(value->color, protocol::Style().foreground);
    } else if (attribute == VTERM_ATTR_BACKGROUND) {
      pen.background = palette_index(value->color, protocol::Style().background);
    }
    return 1;
  }

  // Switching buffers only clears the screen: a game has its terminal from the start, so the main
  // buffer is blank.
  static int set_property(VTermProp property, VTermValue* value, void* user) {
    if (property == VTERM_PROP_CURSORVISIBLE) {
      self(user).shows_cursor_ = value->boolean != 0;
    } else if (property == VTERM_PROP_ALTSCREEN) {
      self(user).screen_.clear();
    } else if (property == VTERM_PROP_MOUSE) {
      static_assert(VTERM_PROP_MOUSE_MOVE == static_cast<int>(daemon::MouseTracking::moves));
      self(user).mouse_tracking_ = static_cast<daemon::MouseTracking>(value->number);
    }
    return 1;
  }

  static void answer(const char* bytes, std::size_t count, void* user) {
    constexpr std::size_t most_unread = 64 * 1024;
    if (self(user).for_game_.size() < most_unread) {
      self(user).for_game_.append(bytes, count);
    }
  }

  static constexpr VTermStateCallbacks all{.putglyph = put_glyph,
                                           .moverect = move_cells,
                                           .erase = erase,
                                           .setpenattr = set_pen,
                                           .settermprop = set_property};
};

VirtualTerminal::VirtualTerminal(protocol::Size size, Charset charset)
    : terminal_(vterm_new(size.rows, size.columns), vterm_free),
      screen_(size),
      charset_(charset),
      filter_(charset) {
  vterm_set_utf8(terminal_.get(), 1);
  vterm_output_set_callback(terminal_.get(), Callbacks::answer, this);
  VTermState* const state = vterm_obtain_state(terminal_.get());
  vterm_state_set_callbacks(state, &Callbacks::all, this);
  vterm_state_reset(state, 1);
}

VirtualTerminal::~VirtualTerminal() = default;

void VirtualTerminal::feed(std::string_view bytes) {
  // libvterm puts all the text of one write on the stack.
  constexpr std::size_t enough_at_once = 4096;
  while (!bytes.empty()) {
    std::string sifted;
    for (; !bytes.empty() && sifted.size() < enough_at_once; bytes.remove_prefix(1)) {
      filter_.filter_byte(bytes.front(), sifted);
    }
    vterm_input_write(terminal_.get(), sifted.data(), sifted.size());
  }
}

void VirtualTerminal::resize(protocol::Size size) {
  protocol::Screen resized(size);
  for (int row = 0; row < screen_.size().rows; ++row) {
    for (int column = 0; column < screen_.size().columns; ++column) {
      resized.put(column, row, screen_.at(column, row));
    }
  }
  screen_ = std::move(resized);
  vterm_set_size(terminal_.get(), size.rows, size.columns);
  // libvterm would keep margins that are now off the screen. Clearing them moves the cursor.
  VTermPos cursor{};
  vterm_state_get_cursorpos(vterm_obtain_state(terminal_.get()), &cursor);
  const std::string clearing = "\x1b[r\x1b[s\x1b[" + std::to_string(cursor.row + 1) + ';' +
                               std::to_string(cursor.col + 1) + 'H';
  vterm_input_write(terminal_.get(), clearing.data(), clearing.size());
}

// libvterm sends xterm's sequences, and tmux has others for Home and End.
void VirtualTerminal::press(daemon::KeyPress press) {
  static_assert(int{VTERM_MOD_SHIFT} == daemon::KeyPress::shift &&
                int{VTERM_MOD_ALT} == daemon::KeyPress::alt &&
                int{VTERM_MOD_CTRL} == daemon::KeyPress::control);
  const auto [key, modifiers] = press;
  std::string bytes;
  if ((key == Key::home || key == Key::end) && modifiers == 0) {
    bytes = key == Key::home ? "\x1b[1~" : "\x1b[4~";
  } else if (key == Key::centre) {
    bytes = "5";
  } else if (const VTermKey named = library_key(key); named != VTERM_KEY_NONE) {
    vterm_keyboard_key(terminal_.get(), named, static_cast<VTermModifier>(modifiers));
  } else {
    bytes = (modifiers & daemon::KeyPress::alt) != 0 ? "\x1b" : "";
    protocol::append_utf8(bytes, code(key));
  }
  Callbacks::answer(bytes.data(), bytes.size(), this);
}

void VirtualTerminal::send_byte(std::uint8_t byte) {
  const auto character = static_cast<char>(byte);
  Callbacks::answer(&character, 1, this);
}

// The code's lowest two bits are the button, and the next three Shift, Alt and Ctrl.
void VirtualTerminal::use_mouse(const daemon::MouseReport& report) {
  constexpr int motion_bit = 32;
  constexpr int wheel_bit = 64;
  constexpr int unnamed_button = 4;
  const auto [code, is_release, place] = report;
  const auto [columns, rows] = screen_.size();
  if (mouse_tracking_ == daemon::MouseTracking::none || code >= 2 * wheel_bit) {
    return;
  }
  const auto modifiers = static_cast<VTermModifier>(code >> 2 & 7);
  vterm_mouse_move(terminal_.get(), std::min(place.row, rows - 1),
                   std::min(place.column, columns - 1), modifiers);
  const int button = 1 + (code & 3);
  if ((code & motion_bit) != 0) {
    return;
  }
  if ((code & wheel_bit) != 0) {
    vterm_mouse_button(terminal_.get(), button + 3, !is_release, modifiers);
  } else if (button != unnamed_button) {
    vterm_mouse_button(terminal_.get(), button, !is_release, modifiers);
  } else {
    for (int each = 1; each < unnamed_button; ++each) {
      vterm_mouse_button(terminal_.get(), each, false, modifiers);
    }
  }
}

const protocol::Screen& VirtualTerminal::screen() {
  VTermPos cursor{};
  vterm_state_get_cursorpos(vterm_obtain_state(terminal_.get()), &cursor);
  screen_.cursor.reset();
  if (shows_cursor_) {
    screen_.cursor = {std::clamp(cursor.col, 0, screen_.size().columns - 1),
                      std::clamp(cursor.row, 0, screen_.size().rows - 1)};
  }
  return screen_;
}

}  // namespace gloam::keeper

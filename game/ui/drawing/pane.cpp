#include "game/ui/drawing/pane.hpp"

#include <algorithm>
#include <array>

#include "game/ui/words/text.hpp"

namespace gloam::ui {

Style style_of(Tone tone) {
  constexpr std::array<protocol::Colour, 6> colours{255, 248, 114, 221, 203, 216};
  return {.foreground = colours[content::index(tone)]};
}

int Pane::write(int x, int y, std::string_view text, Style style) const {
  const int length = static_cast<int>(text.size());
  const int first = std::max(-x, 0);
  const int last = std::min(length, width - x);
  if (y >= 0 && y < height && first < last) {
    screen.write(left + x + first, top + y, text.substr(first, last - first), style);
  }
  return x + length;
}

int Pane::write_keys(int x, int y, std::string_view text, Style style) const {
  bool in_key = false;
  for (const char character : text) {
    if (character == '`') {
      in_key = !in_key;
    } else {
      put(x++, y, {.ascii = character, .style = in_key ? styles::key : style});
    }
  }
  return x;
}

void Pane::write_centred(int y, std::string_view text, Style style) const {
  write((width - width_of(text)) / 2, y, text, style);
}

void Pane::write_right(int y, std::string_view text, Style style) const {
  write(width - width_of(text), y, text, style);
}

void Pane::show_cursor(int x, int y) const {
  screen.cursor = protocol::Position{left + x, top + y};
}

Pane Pane::framed(std::string_view title) const {
  for (int y = 0; y < height; ++y) {
    const bool is_edge = y == 0 || y == height - 1;
    for (int x = 1; x < width - 1; ++x) {
      put(x, y, is_edge ? protocol::Cell{'-', u'\u2500', styles::faint} : protocol::Cell{});
    }
    put(0, y, {'|', u'\u2502', styles::faint});
    put(width - 1, y, {'|', u'\u2502', styles::faint});
  }
  put(0, 0, {'+', u'\u250c', styles::faint});
  put(width - 1, 0, {'+', u'\u2510', styles::faint});
  put(0, height - 1, {'+', u'\u2514', styles::faint});
  put(width - 1, height - 1, {'+', u'\u2518', styles::faint});
  write(2, 0, fill(" {} ", {title}), styles::title);
  return part(2, 1, width - 4, height - 2);
}

}  // namespace gloam::ui

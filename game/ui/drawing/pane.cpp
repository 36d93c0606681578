#include "game/ui/drawing/pane.hpp"

#include <algorithm>
#include <array>

#include "game/ui/words/text.hpp"

namespace gloam::ui {
namespace {

/// Offers each key between backticks, with the words that follow it.
void offer_hints(const Pane& pane, int x, int y, std::string_view text) {
  for (std::size_t start = 0; (start = text.find('`')) != std::string_view::npos;) {
    const std::size_t end = text.find('`', start + 1);
    if (end == std::string_view::npos) {
      return;
    }
    const std::string_view name = text.substr(start + 1, end - start - 1);
    text.remove_prefix(end + 1);
    x += static_cast<int>(start);
    const std::string_view words = text.substr(0, std::min(text.find("  "), text.find('`')));
    std::string label(words.substr(std::min(words.size(), words.find_first_not_of(' '))));
    label.erase(label.find_last_not_of(' ') + 1);
    if (const auto key = protocol::key_named(name)) {
      pane.offer(x, y, width_of(name) + width_of(words), {*key},
                 label.empty() || label == "or" ? std::string(name) : label);
    }
    x += width_of(name);
  }
}

}  // namespace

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
  if (controls != nullptr) {
    offer_hints(*this, x, y, text);
  }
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

void Pane::offer(int x, int y, int stretch_width, std::vector<protocol::Key> keys,
                 std::string label) const {
  if (controls != nullptr && y >= 0 && y < height) {
    controls->hotspots.push_back(
        {{left + x, top + y}, stretch_width, std::move(keys), std::move(label)});
  }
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

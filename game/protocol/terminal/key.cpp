#include "game/protocol/terminal/key.hpp"

#include <array>
#include <cstdio>
#include <string_view>
#include <utility>

namespace gloam::protocol {

std::string name(Key key) {
  static constexpr auto names = std::to_array<std::pair<Key, std::string_view>>({
      {key_of(' '), "Space"},
      {Key::tab, "Tab"},
      {Key::enter, "Enter"},
      {Key::escape, "Esc"},
      {Key::backspace, "Backspace"},
      {Key::up, "Up"},
      {Key::down, "Down"},
      {Key::left, "Left"},
      {Key::right, "Right"},
      {Key::home, "Home"},
      {Key::end, "End"},
      {Key::page_up, "PgUp"},
      {Key::page_down, "PgDn"},
      {Key::centre, "Centre"},
      {Key::insert, "Insert"},
      {Key::erase, "Delete"},
  });
  if (is_shifted(key)) {
    return "Shift-" + name(unshifted(key));
  }
  for (const auto& [named, text] : names) {
    if (named == key) {
      return std::string(text);
    }
  }
  if (ascii(key) != 0) {
    return {ascii(key)};
  }
  if (key >= control('a') && key <= control('z')) {
    return std::string("Ctrl-") + static_cast<char>('A' + code(key) - 1);
  }
  if (key >= Key::f1 && key <= function_key(12)) {
    return 'F' + std::to_string(code(key) - code(Key::f1) + 1);
  }
  std::array<char, 12> text{};
  std::snprintf(text.data(), text.size(), "U+%04X", code(key));
  return text.data();
}

std::optional<Key> key_named(std::string_view text) {
  if (text.size() == 1) {
    return key_of(text.front());
  }
  for (Key key = control('a'); key <= function_key(12); key = key_of(code(key) + 1)) {
    if (name(key) == text) {
      return key;
    }
  }
  return std::nullopt;
}

}  // namespace gloam::protocol

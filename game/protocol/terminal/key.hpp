#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace gloam::protocol {

/// A decoded key: a Unicode character, Ctrl with a letter (1 to 26), or a named key. Named keys
/// take the codes of the C1 controls, which are never text. The keypad's digits arrive as digits.
/// These numbers are stored in logs and never change.
enum class Key : std::uint32_t {
  tab = 9,
  enter = 13,
  escape = 27,
  backspace = 127,
  up = 0x80,
  down,
  left,
  right,
  home,
  end,
  page_up,
  page_down,
  centre,
  insert,
  erase,
  f1 = 0x90,  // F2 to F12 follow in order
};

inline constexpr std::uint32_t shift_bit = 1U << 21;

constexpr std::uint32_t code(Key key) { return static_cast<std::uint32_t>(key); }
constexpr Key key_of(char32_t character) { return static_cast<Key>(character); }
constexpr Key control(char lower_case_letter) { return key_of(lower_case_letter - 'a' + 1); }
constexpr Key function_key(int number) { return key_of(code(Key::f1) + number - 1); }

/// Only named keys carry Shift; a shifted letter is its capital.
constexpr Key shifted(Key key) { return static_cast<Key>(code(key) | shift_bit); }
constexpr Key unshifted(Key key) { return static_cast<Key>(code(key) & ~shift_bit); }
constexpr bool is_shifted(Key key) { return (code(key) & shift_bit) != 0; }

/// Returns the key's character if it is printable ASCII, and otherwise 0.
constexpr char ascii(Key key) {
  return code(key) >= ' ' && code(key) <= '~' ? static_cast<char>(code(key)) : '\0';
}

constexpr bool is_text(Key key) {
  return ascii(key) != 0 || (code(key) >= 0xa0 && code(key) <= 0x10ffff);
}

/// Returns a printable ASCII name: "a", "Space", "Ctrl-R", "Shift-Up", "F3", "U+00E9".
std::string name(Key key);

/// Returns the key that has this `name`, unless it is beyond ASCII or has Shift.
std::optional<Key> key_named(std::string_view text);

}  // namespace gloam::protocol

#include "daemon/terminal/key_sequences.hpp"

#include <boost/locale/utf.hpp>

#include <algorithm>
#include <array>
#include <charconv>

namespace gloam::daemon {
namespace {

using protocol::function_key;
using protocol::Key;
using protocol::key_of;

/// A sequence's parameters. Those that it omits are 0.
using SequenceNumbers = std::array<std::uint32_t, 3>;

/// Empty unless the text is up to three numbers between semicolons.
std::optional<SequenceNumbers> sequence_numbers(std::string_view text) {
  SequenceNumbers numbers{};
  for (std::uint32_t& number : numbers) {
    const std::string_view digits = text.substr(0, text.find(';'));
    const auto [stop, error] = std::from_chars(digits.begin(), digits.end(), number);
    if (!digits.empty() && (error != std::errc() || stop != digits.end())) {
      return std::nullopt;
    }
    text.remove_prefix(std::min(text.size(), digits.size() + 1));
  }
  return text.empty() ? std::optional(numbers) : std::nullopt;
}

std::uint8_t modifiers_in(std::uint32_t parameter) {
  return parameter == 0 ? 0
                        : (parameter - 1) & (KeyPress::shift | KeyPress::alt | KeyPress::control);
}

/// The C1 controls are ignored, since named keys use their codes.
std::optional<Input> character_press(char32_t character, std::uint8_t modifiers = 0) {
  const bool is_character = character < 0x80 || (character >= 0xa0 && character < 0xd800) ||
                            (character >= 0xe000 && character <= 0x10ffff);
  if ((modifiers & KeyPress::control) != 0 &&
      (character == ' ' || (character >= '@' && character <= 'z'))) {
    character &= 0x1f;
  }
  if (character == 0) {
    return RawByte{0};  // Ctrl-Space
  }
  return is_character
             ? std::optional(KeyPress{key_of(character),
                                      static_cast<std::uint8_t>(modifiers & KeyPress::alt)})
             : std::nullopt;
}

std::optional<Input> lettered_press(char letter, std::uint8_t modifiers) {
  static constexpr std::string_view letters = "ABCDEFGHPQRSZ";
  static constexpr std::array keys{
      Key::up,         Key::down,       Key::right, Key::left,       Key::centre,
      Key::end,        Key::centre,     Key::home,  function_key(1), function_key(2),
      function_key(3), function_key(4), Key::tab};
  const std::size_t index = letters.find(letter);
  modifiers |= letter == 'Z' ? KeyPress::shift : 0;
  return index < keys.size() ? std::optional(KeyPress{keys.at(index), modifiers}) : std::nullopt;
}

std::optional<Input> numbered_press(std::uint32_t number, std::uint8_t modifiers) {
  static constexpr std::array editing_keys{Key::home,    Key::insert,    Key::erase, Key::end,
                                           Key::page_up, Key::page_down, Key::home,  Key::end};
  static constexpr auto function_numbers = std::to_array<std::uint32_t>(
      {11, 12, 13, 14, 15, 17, 18, 19, 20, 21, 23, 24, 25, 26, 28, 29, 31, 32, 33, 34});
  if (number >= 1 && number <= editing_keys.size()) {
    return KeyPress{editing_keys.at(number - 1), modifiers};
  }
  const auto* const found = std::ranges::find(function_numbers, number);
  if (found == function_numbers.end()) {
    return std::nullopt;
  }
  // PuTTY and rxvt send F13 to F20 for Shift with F3 to F10.
  const int function = 1 + static_cast<int>(found - function_numbers.begin());
  return function <= 12 ? KeyPress{function_key(function), modifiers}
                        : KeyPress{function_key(function - 10),
                                   static_cast<std::uint8_t>(modifiers | KeyPress::shift)};
}

/// The sequence counts columns and rows from 1.
std::optional<Input> mouse_report(const SequenceNumbers& numbers, bool is_release) {
  const auto [code, column, row] = numbers;
  if (code > 0xff || column < 1 || column > protocol::largest_size.columns || row < 1 ||
      row > protocol::largest_size.rows) {
    return std::nullopt;
  }
  return MouseReport{static_cast<std::uint8_t>(code),
                     is_release,
                     {static_cast<int>(column) - 1, static_cast<int>(row) - 1}};
}

/// Decodes what follows `ESC [`.
std::optional<Input> control_sequence_input(std::string_view parameters, char final_byte) {
  const bool is_mouse = parameters.starts_with('<');
  const auto numbers = sequence_numbers(parameters.substr(is_mouse ? 1 : 0));
  if (!numbers || (is_mouse && final_byte != 'M' && final_byte != 'm')) {
    return std::nullopt;
  }
  if (is_mouse) {
    return mouse_report(*numbers, final_byte == 'm');
  }
  const auto [first, second, third] = *numbers;
  const std::uint8_t modifiers = modifiers_in(second);
  if (final_byte == 'u' || (final_byte == '~' && first == 27)) {
    const std::uint32_t character = final_byte == 'u' ? first : third;
    return character == 0 ? std::nullopt : character_press(character, modifiers);
  }
  if (final_byte == '~' || final_byte == '^') {  // rxvt sends '^' for a key with Ctrl.
    return numbered_press(first, final_byte == '^' ? std::uint8_t{KeyPress::control} : modifiers);
  }
  if (final_byte >= 'a' && final_byte <= 'd' && parameters.empty()) {  // rxvt's arrows
    return lettered_press(static_cast<char>(final_byte - 'a' + 'A'), KeyPress::shift);
  }
  return first <= 1 ? lettered_press(final_byte, modifiers) : std::nullopt;
}

/// Decodes what follows `ESC O`.
std::optional<Input> single_shift_input(std::string_view parameters, char final_byte) {
  const auto numbers = sequence_numbers(parameters);
  if (!numbers) {
    return std::nullopt;
  }
  if (final_byte == 'M' || (final_byte >= 'j' && final_byte <= 'y')) {  // the keypad
    return character_press(final_byte - '@');
  }
  if (final_byte == 'X') {
    return character_press('=');
  }
  if (final_byte >= 'a' && final_byte <= 'd') {  // rxvt's arrows
    return lettered_press(static_cast<char>(final_byte - 'a' + 'A'), KeyPress::control);
  }
  return lettered_press(final_byte, modifiers_in(std::max((*numbers)[0], (*numbers)[1])));
}

/// Decodes `ESC [ M` and three bytes, from a terminal that lacks the newer mouse report.
KeySequence old_mouse_sequence(std::string_view bytes) {
  constexpr std::size_t length = 6;
  constexpr std::uint32_t button_bits = 0xe3;
  if (bytes.size() < length) {
    return {.length = bytes.size(), .may_grow = true};
  }
  const auto number = [&](std::size_t at) { return static_cast<std::uint8_t>(bytes[at]) - 32U; };
  const bool is_release = (number(3) & button_bits) == 3;
  return {length, mouse_report({number(3), number(4), number(5)}, is_release)};
}

// Nothing is bound to Alt, so Esc before anything but a sequence is the key Esc.
KeySequence escape_sequence(std::string_view bytes) {
  constexpr KeyPress escape{Key::escape};
  if (bytes.size() == 1 || (bytes[1] != '[' && bytes[1] != 'O')) {
    return {.input = escape, .may_grow = bytes.size() == 1};
  }
  if (bytes.starts_with("\x1b[M")) {
    return old_mouse_sequence(bytes);
  }
  bytes = bytes.substr(0, longest_key_sequence);
  const std::size_t end =
      std::find_if_not(bytes.begin() + 2, bytes.end(), is_sequence_parameter) - bytes.begin();
  if (end == longest_key_sequence) {
    return {.length = end, .is_overlong = true};
  }
  if (end == bytes.size() || !is_sequence_final(bytes[end])) {
    return {.input = escape, .may_grow = end == bytes.size()};
  }
  const std::string_view parameters = bytes.substr(2, end - 2);
  return {end + 1, bytes[1] == '[' ? control_sequence_input(parameters, bytes[end])
                                   : single_shift_input(parameters, bytes[end])};
}

}  // namespace

KeySequence first_key_sequence(std::string_view bytes) {
  namespace utf = boost::locale::utf;
  if (bytes.front() == '\x1b') {
    return escape_sequence(bytes);
  }
  const auto* next = bytes.begin();
  const utf::code_point character = utf::utf_traits<char>::decode(next, bytes.end());
  if (character == utf::illegal || character == utf::incomplete) {
    return {.input = RawByte{static_cast<std::uint8_t>(bytes.front())},
            .may_grow = character == utf::incomplete};
  }
  return {static_cast<std::size_t>(next - bytes.begin()), character_press(character)};
}

}  // namespace gloam::daemon

#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace gloam::daemon {

/// A character that takes room on a terminal.
struct Letter {
  char32_t character = ' ';
  /// The width, which is 1 or 2.
  int columns = 1;
};

/// Splits UTF-8 text. Accents are joined to their letters where Unicode can do that, and other
/// characters of no width are left out. A control, or a byte that is not UTF-8, becomes '?'.
std::vector<Letter> letters_of(std::string_view text);

std::size_t columns_of(std::string_view text);

/// Returns how many bytes of the text fit in the columns, without splitting a character.
std::size_t bytes_that_fit(std::string_view text, std::size_t columns);

/// Returns an ASCII substitute, such as "e" for an e with an accent, or else "?".
std::string ascii_for(char32_t character);
/// Applies `ascii_for` to a whole text.
std::string in_ascii(std::string_view text);

/// Whether the byte is a continuation byte of a UTF-8 character.
bool continues_character(char byte);

}  // namespace gloam::daemon

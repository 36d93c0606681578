#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace gloam::daemon {

/// A character that takes room on a terminal.
struct Letter {
  char32_t character = ' ';
  /// 1 or 2.
  int columns = 1;
};

/// Of UTF-8 text. Accents are joined to their letters where Unicode can do that, and whatever else
/// takes no room is left out. A control, or a byte that is not UTF-8, is '?'.
std::vector<Letter> letters_of(std::string_view text);

std::size_t columns_of(std::string_view text);

/// How many of its bytes fit in so many columns. Never part of a character.
std::size_t bytes_that_fit(std::string_view text, std::size_t columns);

/// What stands for it where there is only ASCII, such as "e" for an e with an accent, or "?".
std::string ascii_for(char32_t character);
/// The same for all of a text.
std::string in_ascii(std::string_view text);

/// Whether the byte is in a UTF-8 character, and not its first.
bool continues_character(char byte);

}  // namespace gloam::daemon

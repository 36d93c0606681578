#include "game/content/drafts/words.hpp"

#include <algorithm>
#include <charconv>
#include <stdexcept>

namespace gloam::content {

std::string_view trimmed(std::string_view text) {
  const std::size_t first = text.find_first_not_of(' ');
  return first == std::string_view::npos
             ? ""
             : text.substr(first, text.find_last_not_of(' ') - first + 1);
}

std::string lower_case(std::string_view text) {
  std::string lowered{text};
  for (char& letter : lowered) {
    if (letter >= 'A' && letter <= 'Z') {
      letter = static_cast<char>(letter - 'A' + 'a');
    }
  }
  return lowered;
}

std::vector<std::string> pieces_of(std::string_view text, char separator) {
  std::vector<std::string> pieces;
  for (std::size_t start = 0; start <= text.size();) {
    const std::size_t end = std::min(text.find(separator, start), text.size());
    pieces.emplace_back(trimmed(text.substr(start, end - start)));
    start = end + 1;
  }
  return pieces;
}

std::optional<int> number_in(std::string_view text) {
  int number = 0;
  const char* end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, number);
  return error == std::errc{} && stop == end ? std::optional{number} : std::nullopt;
}

std::string identifier_for(std::string_view words) {
  std::string identifier{words};
  std::replace(identifier.begin(), identifier.end(), ' ', '_');
  // Every enumeration ends in `count`, so the compiler would wrongly accept that name.
  if (identifier.empty() || identifier == "count" ||
      identifier.find_first_not_of("abcdefghijklmnopqrstuvwxyz_") != std::string::npos) {
    throw std::invalid_argument{"'" + std::string{words} +
                                "' is not a name: use letters and spaces"};
  }
  return identifier;
}

}  // namespace gloam::content

#include "daemon/guests/engine/life/screen_patterns.hpp"

#include <algorithm>

#include "game/protocol/wire/messages.hpp"

namespace gloam::guest_engine {
namespace {

constexpr std::size_t no_place = std::string_view::npos;

std::string_view without_leading_blanks(std::string_view text) {
  return text.substr(std::min(text.find_first_not_of(" \n"), text.size()));
}

bool matches(std::string_view text, std::string_view pattern, Figures& figures);

bool matches_number(std::string_view text, const std::string& name, std::string_view rest,
                    Figures& figures) {
  constexpr std::size_t most_digits = 9;
  text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
  const std::string_view digits = text.substr(0, text.find_first_not_of("0123456789"));
  if (digits.empty() || digits.size() > most_digits ||
      !matches(text.substr(digits.size()), rest, figures)) {
    return false;
  }
  figures[name] = digits;
  return true;
}

// Words are as few as will do, and never cross a gap. At a pattern's end they stop with the row.
bool matches_words(std::string_view text, const std::string& name, std::string_view rest,
                   Figures& figures) {
  constexpr std::size_t longest = 60;
  std::string words(text.substr(0, std::min(text.substr(0, longest).find("  "), longest)));
  words.resize(std::min(words.size(), rest.empty() ? words.find('\n') : no_place));
  std::ranges::replace(words, '\n', ' ');
  for (std::size_t length = rest.empty() ? words.size() : 1; length > 0 && length <= words.size();
       ++length) {
    if (matches(text.substr(length), rest, figures)) {
      figures[name] = words.substr(0, length);
      return true;
    }
  }
  return false;
}

bool matches(std::string_view text, std::string_view pattern, Figures& figures) {
  for (; !pattern.empty() && pattern.front() != '{'; pattern.remove_prefix(1)) {
    const std::string_view after = pattern.front() == ' '
                                       ? without_leading_blanks(text)
                                       : text.substr(text.starts_with(pattern.front()) ? 1 : 0);
    if (after.size() == text.size()) {
      return false;
    }
    text = after;
  }
  const std::size_t end = pattern.find('}');
  if (end == no_place) {
    return pattern.empty();
  }
  const std::string name(pattern.substr(1, end - 1));
  const bool is_number = protocol::lists("depth feet turns health max_health xl", name);
  return (is_number ? matches_number : matches_words)(text, name, pattern.substr(end + 1), figures);
}

}  // namespace

std::string rows_of(const protocol::Screen& screen) {
  std::string text;
  for (int row = 0; row < screen.size().rows; ++row) {
    text += screen.row_text(row);
    text += '\n';
  }
  return text;
}

bool read_pattern(std::string_view text, std::string_view pattern, Figures& figures) {
  const std::string_view start =
      pattern.substr(0, std::max<std::size_t>(pattern.find_first_of(" {"), 1));
  std::vector<std::size_t> places;
  for (std::size_t place = 0; (place = text.find(start, place)) != no_place; ++place) {
    places.push_back(place);
  }
  return std::any_of(places.rbegin(), places.rend(), [&](std::size_t place) {
    return matches(text.substr(place), pattern, figures);
  });
}

}  // namespace gloam::guest_engine

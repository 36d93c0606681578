#include "daemon/base/system/toml_limits.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <string>

#include "daemon/base/system/refusal.hpp"

namespace gloam::daemon {
namespace {

/// Returns the length of the string or comment with which the text starts, or else 1.
std::size_t toml_token_length(std::string_view text) {
  const char mark = text.front();
  if (mark == '#') {
    return std::min(text.find('\n'), text.size());
  }
  if (mark != '"' && mark != '\'') {
    return 1;
  }
  const std::string quote(text.starts_with(std::string(3, mark)) ? 3 : 1, mark);
  for (std::size_t index = quote.size(); index < text.size(); ++index) {
    if (text[index] == '\\' && mark == '"') {
      ++index;
    } else if (text.substr(index).starts_with(quote)) {
      // A long string may end with more quotes of its own.
      return quote.size() == 1 ? index + 1
                               : std::min(text.find_first_not_of(mark, index), text.size());
    }
  }
  return text.size();
}

bool starts_toml_key(std::string_view text) {
  const std::size_t first = text.find_first_not_of(" \t");
  return first != std::string_view::npos &&
         (std::isalnum(static_cast<unsigned char>(text[first])) != 0 ||
          text.find_first_of("_-\"'", first) == first);
}

}  // namespace

void check_toml_limits(std::string_view text) {
  constexpr int deepest = 8;
  constexpr int most_dots_on_line = 32;
  constexpr int most_dots_and_brackets = 5000;
  int depth = 0;
  int dots_on_line = 0;
  int dots_and_brackets = 0;
  bool is_in_value = false;
  for (std::size_t index = 0; index < text.size(); index += toml_token_length(text.substr(index))) {
    const auto require = [&](bool holds, std::string_view cause) {
      if (!holds) {
        throw Refusal(
            fmt::format("line {}: {}", std::ranges::count(text.substr(0, index), '\n') + 1, cause));
      }
    };
    const char mark = text[index];
    if (mark == '[' && depth == 0 && !is_in_value) {
      require(starts_toml_key(text.substr(index + (text.substr(index).starts_with("[[") ? 2 : 1))),
              "a heading needs a name in its brackets");
    }
    const bool opens = mark == '[' || mark == '{';
    depth = std::max(depth + (opens ? 1 : 0) - (mark == ']' || mark == '}' ? 1 : 0), 0);
    dots_on_line = mark == '\n' ? 0 : dots_on_line + (mark == '.' ? 1 : 0);
    dots_and_brackets += opens || mark == '.' ? 1 : 0;
    is_in_value = mark == '=' || (is_in_value && mark != '\n');
    require(depth <= deepest && dots_on_line <= most_dots_on_line,
            "tables and lists are nested too deeply");
    require(dots_and_brackets <= most_dots_and_brackets, "there are too many tables and lists");
  }
}

}  // namespace gloam::daemon

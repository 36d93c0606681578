#include "daemon/base/system/text.hpp"

#include <boost/locale/utf.hpp>

#include <algorithm>

#include "daemon/base/system/unicode.hpp"

namespace gloam::daemon {

std::string printable(std::string_view text) {
  std::string result(text);
  std::ranges::replace_if(
      result, [](char character) { return character < ' ' || character > '~'; }, '?');
  return result;
}

std::string one_line(std::string_view text) {
  std::string result(text);
  std::ranges::replace_if(
      result, [](unsigned char byte) { return byte < ' ' || byte == 0x7f; }, '?');
  return result;
}

std::string without_controls(std::string_view text) {
  using Utf8 = boost::locale::utf::utf_traits<char>;
  std::string inert;
  for (const auto* next = text.begin(); next != text.end();) {
    const auto* const start = next;
    const char32_t character = Utf8::decode(next, text.end());
    const bool is_sound = character <= 0x10ffff;
    next = is_sound ? next : start + 1;
    const bool is_control = character < ' ' || (character >= 0x7f && character < 0xa0);
    if (is_sound && (!is_control || character == '\t' || character == '\n')) {
      inert.append(start, next);
    } else if (character != '\r') {
      inert += '?';
    }
  }
  return inert;
}

std::string in_quotes(std::string_view text) {
  constexpr std::size_t most_shown = 40;
  return "'" + printable(text.substr(0, most_shown)) + (text.size() > most_shown ? "...'" : "'");
}

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view blanks = " \t\r\n";
  text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
  return text.substr(0, text.find_last_not_of(blanks) + 1);
}

std::string_view without_byte_order_mark(std::string_view text) {
  constexpr std::string_view mark = "\xef\xbb\xbf";
  return text.substr(text.starts_with(mark) ? mark.size() : 0);
}

std::string as_sentence(std::string clause) {
  if (!clause.empty() && clause.front() >= 'a' && clause.front() <= 'z') {
    clause.front() -= 'a' - 'A';
  }
  return clause + '.';
}

std::string lower_case(std::string_view text) {
  std::string result(text);
  for (char& character : result) {
    if (character >= 'A' && character <= 'Z') {
      character += 'a' - 'A';
    }
  }
  return result;
}

std::vector<std::string> lines_of(std::string_view text) {
  std::vector<std::string> lines;
  while (!text.empty()) {
    const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
    text.remove_prefix(line.size());
    text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(text.size(), 1));
    lines.emplace_back(line);
  }
  return lines;
}

std::vector<std::string> wrapped(std::string_view text, std::size_t columns) {
  std::vector<std::string> rows;
  for (const std::string& line : lines_of(text)) {
    std::string_view rest = line;
    for (std::size_t fit = 0; (fit = bytes_that_fit(rest, columns)) < rest.size();) {
      fit = fit > 0 ? fit : bytes_that_fit(rest, 2);  // A wide character may exceed the row.
      if (fit == rest.size()) {
        break;
      }
      const std::size_t space = rest.rfind(' ', fit);
      const bool has_space = space != std::string_view::npos && space > 0;
      rows.emplace_back(rest.substr(0, has_space ? space : fit));
      rest.remove_prefix(has_space ? space + 1 : fit);
    }
    rows.emplace_back(rest);
  }
  return rows;
}

std::string joined(const std::vector<std::string>& parts, std::string_view separator) {
  std::string result;
  for (std::size_t index = 0; index < parts.size(); ++index) {
    result += index == 0 ? std::string_view() : separator;
    result += parts[index];
  }
  return result;
}

std::vector<std::string> split_at_commas(std::string_view text) {
  std::vector<std::string> items;
  while (!text.empty()) {
    const std::string_view item = text.substr(0, text.find(','));
    if (!trimmed(item).empty()) {
      items.emplace_back(trimmed(item));
    }
    text.remove_prefix(std::min(text.size(), item.size() + 1));
  }
  return items;
}

}  // namespace gloam::daemon

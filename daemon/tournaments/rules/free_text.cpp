#include "daemon/tournaments/rules/free_text.hpp"

#include <boost/locale/utf.hpp>
#include <fmt/core.h>

#include <cstdint>

#include "daemon/base/system/text.hpp"
#include "daemon/tournaments/rules/typed_toml.hpp"

namespace gloam::daemon {

std::string with_toml_escapes(std::string_view text) {
  std::string escaped;
  bool is_after_backslash = false;
  for (const auto* next = text.begin(); next != text.end();) {
    const auto* const start = next;
    const std::uint32_t character = boost::locale::utf::utf_traits<char>::decode(next, text.end());
    if (character < 0x80 || character > 0x10ffff || is_after_backslash) {
      next = start + 1;
      escaped += *start;
    } else {
      escaped += character <= 0xffff ? fmt::format("\\u{:04X}", character)
                                     : fmt::format("\\U{:08X}", character);
    }
    is_after_backslash = character == '\\' && !is_after_backslash;
  }
  return escaped;
}

bool begins_prose(std::string_view line) {
  const std::size_t equals = line.find('=');
  const std::string key = lower_case(trimmed(line.substr(0, equals)));
  return equals != std::string_view::npos && (key == "title" || key == "description");
}

std::string with_prose_escaped(std::string_view line) {
  const std::string key(line.substr(0, line.find('=') + 1));
  const std::string_view value = trimmed(line.substr(key.size()));
  // A curly quote or a non-breaking space in front is a word processor's doing, and is refused.
  for (const std::string_view start :
       {"\u2018", "\u201c", "\u201e", "\u00a0", "'''", "[", "{", "#"}) {
    if (value.starts_with(start)) {
      return std::string(line);
    }
  }
  if (with_toml_escapes(line) == line || value.starts_with('"')) {
    return with_toml_escapes(line);
  }
  if (!value.starts_with('\'')) {
    return key + toml_string(trimmed(value.substr(0, value.find('#'))));
  }
  const std::size_t end = value.find('\'', 1);
  return end == std::string_view::npos
             ? std::string(line)
             : key + toml_string(value.substr(1, end - 1)) + std::string(value.substr(end + 1));
}

}  // namespace gloam::daemon

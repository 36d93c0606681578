#include "web-scoreboard/guests/harmless_text.hpp"

#include <boost/locale/utf.hpp>

#include <iterator>

namespace gloam::web {
namespace {

namespace utf = boost::locale::utf;

constexpr utf::code_point replacement_character = 0xfffd;

utf::code_point inert_character(utf::code_point code) {
  constexpr utf::code_point control_pictures = 0x2400;
  if (code < ' ' && code != '\t' && code != '\n') {
    return control_pictures + code;
  }
  const bool is_control = code >= 0x7f && code < 0xa0;
  const bool turns_text = (code >= 0x202a && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069);
  return is_control || turns_text ? replacement_character : code;
}

}  // namespace

std::string harmless_text(std::string_view bytes) {
  std::string text;
  text.reserve(bytes.size());
  while (!bytes.empty()) {
    bytes.remove_prefix(bytes.starts_with("\r\n") ? 1 : 0);
    auto next = bytes.begin();
    const utf::code_point code = utf::utf_traits<char>::decode(next, bytes.end());
    const bool is_valid = code != utf::illegal && code != utf::incomplete;
    // After a bad byte, the next may begin a good character.
    bytes.remove_prefix(is_valid ? static_cast<std::size_t>(next - bytes.begin()) : 1);
    utf::utf_traits<char>::encode(is_valid ? inert_character(code) : replacement_character,
                                  std::back_inserter(text));
  }
  return text;
}

}  // namespace gloam::web

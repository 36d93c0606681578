#include "daemon/base/system/unicode.hpp"

#include <boost/locale/utf.hpp>
#include <iconv.h>
#include <uninorm.h>
#include <unistr.h>
#include <uniwidth.h>

#include <algorithm>
#include <array>
#include <clocale>
#include <cstdlib>
#include <memory>

namespace gloam::daemon {
namespace {

/// Takes the first character off the text. Its columns may be 0.
Letter take_letter(std::string_view& text) {
  ucs4_t character = 0;
  const int length =
      u8_mbtoucr(&character, reinterpret_cast<const std::uint8_t*>(text.data()), text.size());
  text.remove_prefix(std::max(length, 1));
  const int columns = length > 0 && character != 0 ? uc_width(character, "UTF-8") : -1;
  return columns < 0 ? Letter{'?'} : Letter{character, columns};
}

std::string composed(std::string_view text) {
  std::size_t length = 0;
  const std::unique_ptr<std::uint8_t, void (*)(void*)> bytes(
      u8_normalize(UNINORM_NFC, reinterpret_cast<const std::uint8_t*>(text.data()), text.size(),
                   nullptr, &length),
      std::free);
  return bytes ? std::string(bytes.get(), bytes.get() + length) : std::string(text);
}

}  // namespace

std::vector<Letter> letters_of(std::string_view text) {
  const std::string whole = composed(text);
  std::vector<Letter> letters;
  for (std::string_view rest = whole; !rest.empty();) {
    if (const Letter letter = take_letter(rest); letter.columns > 0) {
      letters.push_back(letter);
    }
  }
  return letters;
}

std::size_t columns_of(std::string_view text) {
  std::size_t columns = 0;
  while (!text.empty()) {
    columns += take_letter(text).columns;
  }
  return columns;
}

std::size_t bytes_that_fit(std::string_view text, std::size_t columns) {
  for (std::string_view rest = text; !rest.empty();) {
    const std::size_t before = text.size() - rest.size();
    const auto needed = static_cast<std::size_t>(take_letter(rest).columns);
    if (needed > columns) {
      return before;
    }
    columns -= needed;
  }
  return text.size();
}

// iconv takes its substitutes from the thread's locale, and the C locale has none for accents.
std::string ascii_for(char32_t character) {
  static const locale_t with_stand_ins = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
  const locale_t former = uselocale(with_stand_ins);
  std::array<char, 16> ascii{};
  char* from = reinterpret_cast<char*>(&character);
  char* to = ascii.data();
  std::size_t unread = sizeof character;
  std::size_t room = ascii.size();
  if (iconv_t converter = iconv_open("ASCII//TRANSLIT", "WCHAR_T");
      converter != reinterpret_cast<iconv_t>(-1)) {
    iconv(converter, &from, &unread, &to, &room);
    iconv_close(converter);
  }
  uselocale(former);
  return to == ascii.data() ? "?" : std::string(ascii.data(), to);
}

std::string in_ascii(std::string_view text) {
  std::string ascii;
  for (const Letter& letter : letters_of(text)) {
    ascii += letter.character < 0x80 ? std::string(1, static_cast<char>(letter.character))
                                     : ascii_for(letter.character);
  }
  return ascii;
}

bool continues_character(char byte) { return boost::locale::utf::utf_traits<char>::is_trail(byte); }

}  // namespace gloam::daemon

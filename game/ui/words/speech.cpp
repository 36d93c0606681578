#include "game/ui/words/speech.hpp"

#include <array>
#include <cstdint>

#include "game/ui/words/text.hpp"

namespace gloam::ui {
namespace {

/// The pieces that a language makes its words from.
struct Sound {
  std::array<std::string_view, 8> openings;
  std::array<std::string_view, 4> vowels;
  std::array<std::string_view, 4> endings;
};

constexpr std::array<Sound, content::count_of<content::Language>> sounds{{
    // Cant is clipped, Delvish is stony, Fennish flows, Barrow tolls and Silken hisses. The pieces
    // are chosen so as not to spell English words, and rude ones least of all.
    {{"sk", "v", "gl", "kr", "sn", "tch", "zw", "z"}, {"i", "a", "i", "e"}, {"kk", "x", "v", "tz"}},
    {{"dz", "gr", "kh", "z", "dr", "gh", "dh", "br"},
     {"u", "o", "a", "u"},
     {"kh", "zd", "rr", "mm"}},
    {{"l", "w", "m", "ll", "n", "f", "h", "y"}, {"ui", "eo", "ae", "ia"}, {"", "n", "l", "w"}},
    {{"m", "v", "n", "r", "q", "t", "s", "c"}, {"oe", "au", "eu", "aa"}, {"th", "s", "r", "m"}},
    {{"s", "ss", "sh", "th", "x", "z", "ts", "s'"},
     {"yi", "y", "ii", "ei"},
     {"ss", "sh", "", "th"}},
}};

constexpr bool is_capital(char character) { return character >= 'A' && character <= 'Z'; }

constexpr bool is_letter(char character) {
  return is_capital(character) || (character >= 'a' && character <= 'z');
}

constexpr std::uint32_t mixed_bits(std::uint32_t value) {
  value = (value ^ (value >> 16U)) * 0x7feb352dU;
  value = (value ^ (value >> 15U)) * 0x846ca68bU;
  return value ^ (value >> 16U);
}

/// The hash ignores case.
std::uint32_t fingerprint(std::string_view word, content::Language language) {
  std::uint32_t value = content::index(language);
  for (const char letter : word) {
    value = mixed_bits(value + (static_cast<std::uint8_t>(letter) | 0x20U));
  }
  return value;
}

/// The word is about as long as the original, so that a line keeps its rhythm and its width.
std::string foreign_word(std::uint32_t print, int length, const Sound& sound) {
  std::string word;
  do {
    print = mixed_bits(print + 1);
    word += sound.openings[print % 8];
    word += sound.vowels[print / 8 % 4];
  } while (width_of(word) + 3 < length);
  if (width_of(word) < length) {
    word += sound.endings[print / 32 % 4];
  }
  return word;
}

/// Returns the length of the text's first word, or 0. An apostrophe within a word is part of it.
std::size_t word_length(std::string_view text) {
  std::size_t length = 0;
  while (length < text.size() &&
         (is_letter(text[length]) || (length > 0 && text[length] == '\'' &&
                                      length + 1 < text.size() && is_letter(text[length + 1])))) {
    ++length;
  }
  return length;
}

}  // namespace

std::string garbled(std::string_view text, std::optional<content::Language> language,
                    int knowledge) {
  if (!language) {
    return std::string(text);
  }
  std::string heard;
  while (!text.empty()) {
    const std::size_t length = word_length(text);
    const std::string_view word = text.substr(0, length == 0 ? 1 : length);
    const std::uint32_t print = fingerprint(word, *language);
    if (length == 0 || static_cast<int>(print % 100) < knowledge) {
      heard += word;
    } else {
      const std::string foreign =
          foreign_word(print, width_of(word), sounds[content::index(*language)]);
      heard += is_capital(word[0]) ? capitalised(foreign) : foreign;
    }
    text.remove_prefix(word.size());
  }
  return heard;
}

}  // namespace gloam::ui

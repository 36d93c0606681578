#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

namespace gloam::ui {

/// A piece of a sentence: text, or a number.
struct Word {
  Word(const char* words) : text(words) {}
  Word(std::string_view words) : text(words) {}
  Word(std::string words) : text(std::move(words)) {}
  Word(int number) : text(std::to_string(number)) {}

  std::string text;
};

/// Puts the words in place of the pattern's "{}", in order.
std::string fill(std::string_view pattern, std::initializer_list<Word> words);

std::string capitalised(std::string text);
/// Puts "a" or "an" before the noun.
std::string with_article(std::string_view noun);
/// Anything but printable ASCII becomes '?'.
std::string printable(std::string_view text);
std::string padded(std::string text, int width);
std::string right_aligned(const Word& word, int width);
/// Adds `part` to a list whose parts are set apart by commas.
void add_to_list(std::string& list, std::string_view part);

/// A name cut to `width`. It keeps the noun, which is the last word or the one before "of" or "in",
/// and a word that is cut short ends in a full stop.
std::string shortened(std::string name, int width);

/// Breaks at spaces, and within a word only if it is longer than a line.
std::vector<std::string> wrapped(std::string_view text, int width);

inline int width_of(std::string_view text) { return static_cast<int>(text.size()); }

}  // namespace gloam::ui

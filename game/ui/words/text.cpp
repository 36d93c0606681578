#include "game/ui/words/text.hpp"

#include <algorithm>

namespace gloam::ui {

std::string fill(std::string_view pattern, std::initializer_list<Word> words) {
  std::string text;
  for (const Word& word : words) {
    const std::size_t gap = pattern.find("{}");
    if (gap == std::string_view::npos) {
      break;
    }
    text += pattern.substr(0, gap);
    text += word.text;
    pattern.remove_prefix(gap + 2);
  }
  return text += pattern;
}

std::string capitalised(std::string text) {
  if (!text.empty() && text[0] >= 'a' && text[0] <= 'z') {
    text[0] = static_cast<char>(text[0] - 'a' + 'A');
  }
  return text;
}

std::string with_article(std::string_view noun) {
  return (noun.find_first_of("aeiou") == 0 ? "an " : "a ") + std::string(noun);
}

std::string printable(std::string_view text) {
  std::string result(text);
  std::ranges::replace_if(
      result, [](char character) { return character < ' ' || character > '~'; }, '?');
  return result;
}

std::string padded(std::string text, int width) {
  text.resize(std::max(width_of(text), width), ' ');
  return text;
}

std::string right_aligned(const Word& word, int width) {
  return padded("", width - width_of(word.text)) + word.text;
}

void add_to_list(std::string& list, std::string_view part) {
  list += list.empty() ? "" : ", ";
  list += part;
}

std::string shortened(std::string name, int width) {
  if (width_of(name) > width) {
    name = name.substr(0, std::min(name.find(" of "), name.find(" in ")));
  }
  // A name cut down to "dead" would suggest that the creature has died.
  if (width_of(name) > width && name.ends_with(" dead")) {
    name.erase(name.rfind(' '));
  }
  while (width_of(name) > width && name.find(' ') != std::string::npos) {
    name.erase(0, name.find(' ') + 1);
  }
  return width_of(name) > width ? name.substr(0, std::max(width - 1, 0)) + "." : name;
}

std::vector<std::string> wrapped(std::string_view text, int width) {
  std::vector<std::string> lines;
  while (width_of(text) > width) {
    const std::size_t space = text.rfind(' ', width);
    const bool breaks_at_space = space != std::string_view::npos && space > 0;
    lines.emplace_back(text.substr(0, breaks_at_space ? space : width));
    text.remove_prefix(breaks_at_space ? space + 1 : width);
  }
  if (!text.empty()) {
    lines.emplace_back(text);
  }
  return lines;
}

}  // namespace gloam::ui

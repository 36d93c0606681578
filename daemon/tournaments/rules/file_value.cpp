#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "daemon/base/system/refusal.hpp"
#include "daemon/base/system/spelling.hpp"
#include "daemon/base/system/text.hpp"
#include "daemon/tournaments/rules/document.hpp"
#include "daemon/tournaments/rules/typed_toml.hpp"
#include "daemon/tournaments/rules/vocabulary.hpp"
#include "game/protocol/wire/fields.hpp"

namespace gloam::daemon {

namespace {

/// Folds the word, and replaces a common synonym with the word that the format uses.
std::string canonical_word(std::string_view typed) {
  static constexpr auto synonyms =
      std::to_array<std::pair<std::string_view, std::string_view>>({{"trophies", "trophy"},
                                                                    {"clan", "clans"},
                                                                    {"tiebreak", "tiebreaks"},
                                                                    {"tiebreakers", "tiebreaks"},
                                                                    {"best", "bestgame"},
                                                                    {"win", "won"},
                                                                    {"death", "died"},
                                                                    {"earliest", "earlier"},
                                                                    {"fewestgames", "fewergames"}});
  std::string word = folded(typed);
  for (const auto& [other, own] : synonyms) {
    if (word == other) {
      return std::string(own);
    }
  }
  return word;
}

}  // namespace

void FileValue::refuse(std::string_view cause) const {
  refuse_line(line, fmt::format("{} {}", printable(key.substr(0, 40)), cause));
}

std::string FileValue::text(std::size_t most_characters) const {
  std::string result = prose(most_characters);
  if (printable(result) != result) {
    refuse("must be one line of printable ASCII");
  }
  return result;
}

std::string FileValue::prose(std::size_t most_characters, bool allows_lines) const {
  if (shape != Shape::single) {
    refuse("must be one value, not a list or a table");
  }
  std::string result(trimmed(typed));
  std::ranges::replace(result, '\t', ' ');
  const auto begins_character = [](unsigned char byte) { return byte >> 6 != 2; };
  if (std::cmp_greater(std::ranges::count_if(result, begins_character), most_characters)) {
    refuse(fmt::format("has at most {} characters", most_characters));
  }
  if ((allows_lines ? without_controls(result) : one_line(without_controls(result))) != result) {
    refuse(allows_lines ? "must be printable text" : "must be one line of printable text");
  }
  return result;
}

std::int64_t FileValue::number(std::int64_t least, std::int64_t most) const {
  std::string digits = text(100);
  std::erase(digits, '_');
  // Commas set thousands apart, but "1,5" is no whole number.
  for (std::size_t group = 4; group < digits.size() && digits[digits.size() - group] == ',';
       group += 3) {
    digits.erase(digits.size() - group, 1);
  }
  const auto value =
      protocol::parse_integer(std::string_view(digits).substr(digits.starts_with('+') ? 1 : 0));
  if (!value || *value < least || *value > most) {
    refuse(
        fmt::format("must be a whole number from {} to {}, not {}", least, most, in_quotes(typed)));
  }
  return *value;
}

std::int64_t FileValue::seconds(std::int64_t least, std::int64_t most) const {
  std::string words = text(100);
  std::erase(words, '_');
  std::int64_t value = 0;
  try {
    value = parse_duration(words);
  } catch (const Refusal& refusal) {
    refuse(fmt::format("= {}", refusal.what()));
  }
  if (value < least || value > most) {
    refuse(fmt::format("must be from {} to {}, not {}", duration_text(least), duration_text(most),
                       in_quotes(typed)));
  }
  return value;
}

std::int64_t FileValue::moment(std::int64_t now, BareDate bare_date) const {
  const std::string words = text(100);
  try {
    return parse_moment(words, now, bare_date);
  } catch (const Refusal& refusal) {
    refuse(fmt::format("= {}", refusal.what()));
  }
}

bool FileValue::flag() const {
  const std::string word = lower_case(text(100));
  const bool is_set = word == "true" || word == "yes" || word == "on" || word == "1";
  if (!is_set && word != "false" && word != "no" && word != "off" && word != "0") {
    refuse("must be true or false, not " + in_quotes(typed));
  }
  return is_set;
}

std::size_t FileValue::choice(std::span<const std::string_view> words) const {
  const std::string word = canonical_word(text(100));
  for (std::size_t index = 0; index < words.size(); ++index) {
    if (const std::string known = folded(words[index]); word == known || word == known + 's') {
      return index;
    }
  }
  refuse(fmt::format("cannot be {}: choose from \"{}\"", in_quotes(typed),
                     joined({words.begin(), words.end()}, "\", \"")));
}

std::vector<FileValue> FileValue::items(std::size_t most) const {
  std::vector<FileValue> found = shape == Shape::table ? std::vector{*this} : children;
  for (std::string_view rest = typed; !rest.empty() && found.size() <= most;) {
    const std::string_view item = rest.substr(0, rest.find_first_of(",\n"));
    rest.remove_prefix(std::min(rest.size(), item.size() + 1));
    if (!trimmed(item).empty()) {
      found.push_back({.key = key, .line = line, .typed = std::string(trimmed(item))});
    }
  }
  if (found.size() > most) {
    refuse(fmt::format("can list at most {}", most));
  }
  return found;
}

void FileValue::check_keys(std::span<const std::string_view> known) const {
  if (shape != Shape::table) {
    refuse(fmt::format("must be a table: a heading in brackets, and below it keys such as {}",
                       known.front()));
  }
  for (const FileValue& child : children) {
    const std::string_view nearest = nearest_word(canonical_word(child.key), known);
    if (folded(nearest) != canonical_word(child.key)) {
      refuse_line(child.line,
                  fmt::format("there is no key {}{}; the nearest is {}", in_quotes(child.key),
                              key.empty() ? "" : " under " + in_quotes(key), nearest));
    }
    if (const FileValue* const first = find(nearest); first != &child) {
      child.refuse(fmt::format("is given twice: it is also on line {}", first->line));
    }
  }
}

const FileValue* FileValue::find(std::string_view name) const {
  const auto found = std::ranges::find(
      children, folded(name), [](const FileValue& child) { return canonical_word(child.key); });
  return found == children.end() ? nullptr : &*found;
}

const FileValue& FileValue::needed(std::string_view name) const {
  const FileValue* const value = find(name);
  if (value == nullptr && key.empty()) {
    throw Refusal(
        fmt::format("the file has no {}: a tournament needs a name, a start and an end", name));
  }
  if (value == nullptr) {
    refuse(fmt::format("needs a {}", name));
  }
  return *value;
}

std::string FileValue::text_under(std::string_view name, std::size_t most_characters) const {
  const FileValue* const value = find(name);
  return value != nullptr ? value->text(most_characters) : "";
}

std::int64_t FileValue::count_under(std::string_view name, std::int64_t most,
                                    std::int64_t otherwise) const {
  const FileValue* const value = find(name);
  return value != nullptr ? value->number(otherwise > 0 ? 1 : 0, most) : otherwise;
}

}  // namespace gloam::daemon

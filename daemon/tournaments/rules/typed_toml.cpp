#include "daemon/tournaments/rules/typed_toml.hpp"

#include <fmt/core.h>

#include "daemon/base/system/refusal.hpp"
#include "daemon/base/system/text.hpp"
#include "daemon/base/system/toml_limits.hpp"
#include "daemon/tournaments/rules/free_text.hpp"
#include "daemon/tournaments/rules/rules.hpp"
#include "daemon/tournaments/rules/vocabulary.hpp"

namespace gloam::daemon {
namespace {

constexpr auto no_position = std::string_view::npos;

bool starts_with_utf8(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text.front());
  const std::size_t length = lead >= 0xf0 ? 4 : (lead >= 0xe0 ? 3 : 2);
  return lead >= 0xc2 && lead <= 0xf4 && text.size() >= length &&
         std::ranges::all_of(text.substr(1, length - 1),
                             [](unsigned char byte) { return byte >> 6 == 2; });
}

/// `text` starts with the character.
std::string objection_to_character(std::string_view text) {
  for (const std::string_view quote : {"\u2018", "\u2019", "\u201c", "\u201d", "\u201e"}) {
    if (text.starts_with(quote)) {
      return "there is a curly quote, as word processors make: type a straight one";
    }
  }
  if (text.starts_with("\u00a0")) {
    return "there is a non-breaking space: type an ordinary one";
  }
  if (static_cast<unsigned char>(text.front()) < 0x80) {
    return "there is a control character";
  }
  if (!starts_with_utf8(text)) {
    return "the text is not UTF-8: save the file as UTF-8";
  }
  return "there is a character that is not ASCII, such as an accent or a long dash, which only "
         "a title or a description in double quotes can have";
}

void check_characters(std::string_view text) {
  for (std::size_t index = 0; index < text.size(); ++index) {
    const auto byte = static_cast<unsigned char>(text[index]);
    if ((byte < ' ' && byte != '\t') || byte > '~') {
      throw Refusal(
          fmt::format("at column {} {}", index + 1, objection_to_character(text.substr(index))));
    }
  }
}

std::string strict_key(std::string_view typed) {
  std::string key(trimmed(typed));
  if (is_alphanumeric_or(key, " -_")) {
    std::ranges::replace(key, ' ', '_');
  }
  return key;
}

/// toml++ 3.3 asserts, instead of throwing, when a heading's name starts badly.
std::string strict_heading(std::string_view line) {
  const std::size_t brackets = line.starts_with("[[") ? 2 : 1;
  const std::string closing(brackets, ']');
  const std::string_view name =
      line.ends_with(closing) ? trimmed(line.substr(brackets, line.size() - 2 * brackets)) : "";
  if (name.empty() || !is_alphanumeric_or(name, " -_")) {
    throw Refusal(in_quotes(line) + " is not a heading, such as [clans] or [[trophy]]");
  }
  return std::string(brackets, '[') + strict_key(name) + closing;
}

/// Converts a line that does not continue a string or list from the line before.
std::string strict_statement(std::string_view line) {
  const std::string_view bare = line.substr(0, line.find('#'));
  if (trimmed(bare).empty()) {
    return "";
  }
  check_characters(bare);
  if (trimmed(bare).starts_with('[')) {
    return strict_heading(trimmed(bare));
  }
  const std::size_t equals = bare.find('=');
  if (equals == no_position || trimmed(bare).starts_with('=')) {
    throw Refusal(in_quotes(trimmed(bare)) + " is not of the form key = value");
  }
  const std::string key = strict_key(bare.substr(0, equals));
  const std::string_view value = trimmed(bare.substr(equals + 1));
  if (value.empty()) {
    throw Refusal(in_quotes(key) + " has no value");
  }
  if (value.find_first_of("\"'[{") == 0) {
    return key + std::string(equals - std::min(equals, key.size()), ' ') +
           std::string(line.substr(equals));
  }
  return key + '=' + toml_string(value);
}

/// Follows strings and brackets from line to line.
class TomlNesting {
 public:
  bool is_open() const { return !closers_.empty() || !quote_.empty(); }
  bool takes_escapes() const { return quote_.starts_with('"'); }

  /// Returns the line without its comment, and with bare values in lists quoted.
  std::string pass(std::string_view line) {
    std::string strict;
    std::size_t index = 0;
    while (index < line.size() && (line[index] != '#' || !quote_.empty())) {
      const std::string_view rest = line.substr(index);
      // All that the search passes over is consumed, so that a long line takes linear time.
      const bool is_in_list = quote_.empty() && !closers_.empty();
      const std::string_view bare =
          rest.substr(0, is_in_list ? rest.find_first_of("\"'[]{},=#") : 0);
      if (!bare.empty()) {
        strict += trimmed(bare).empty()                       ? std::string(bare)
                  : rest.substr(bare.size()).starts_with('=') ? strict_key(bare)
                                                              : toml_string(trimmed(bare));
        index += bare.size();
        continue;
      }
      const std::size_t length = quote_.empty() ? step_outside(rest) : step_inside(rest);
      strict += rest.substr(0, length);
      index += length;
    }
    check_characters(line.substr(0, index));
    if (quote_.size() == 1) {
      throw Refusal("a closing quote is missing");
    }
    return strict;
  }

 private:
  std::size_t step_outside(std::string_view rest) {
    const char mark = rest.front();
    if (mark == '"' || mark == '\'') {
      quote_.assign(rest.starts_with(std::string(3, mark)) ? 3 : 1, mark);
      return quote_.size();
    }
    if (mark == '[' || mark == '{') {
      closers_ += mark == '[' ? ']' : '}';
    } else if (closers_.ends_with(mark)) {
      closers_.pop_back();
    } else if (mark == ']' || mark == '}') {
      throw Refusal(fmt::format("a {} closes nothing that was opened", mark));
    }
    return 1;
  }

  std::size_t step_inside(std::string_view rest) {
    if (rest.front() == '\\' && quote_.front() == '"') {
      return 2;
    }
    if (!rest.starts_with(quote_)) {
      return 1;
    }
    const std::size_t length =
        quote_.size() == 1 ? 1 : std::min(rest.find_first_not_of(quote_), rest.size());
    quote_.clear();
    return length;
  }

  std::string quote_;
  /// The closing character of each open bracket, the innermost last.
  std::string closers_;
};

}  // namespace

std::string as_strict_toml(std::string_view file) {
  if (file.size() > most_rules_bytes) {
    throw Refusal(fmt::format("a tournament's file has at most {} KiB", most_rules_bytes / 1024));
  }
  if (file.starts_with("\xff\xfe") || file.starts_with("\xfe\xff") ||
      file.substr(0, 2).find('\0') != no_position) {
    refuse_line(1, "the file is UTF-16, or is not text: save it as UTF-8");
  }
  std::string text(without_byte_order_mark(file));
  if (text.find('\n') == no_position) {
    std::ranges::replace(text, '\r', '\n');
  }
  std::string strict;
  TomlNesting nesting;
  std::size_t number = 0;
  std::size_t statement_line = 0;
  bool is_prose = false;
  for (std::string& line : lines_of(text)) {
    ++number;
    is_prose = nesting.is_open() ? is_prose && nesting.takes_escapes() : begins_prose(line);
    if (is_prose) {
      line = nesting.is_open() ? with_toml_escapes(line) : with_prose_escaped(line);
    }
    statement_line = nesting.is_open() ? statement_line : number;
    try {
      const std::string statement = nesting.is_open() ? line : strict_statement(line);
      const bool is_heading = !nesting.is_open() && statement.starts_with('[');
      strict += is_heading ? statement : nesting.pass(statement);
    } catch (const Refusal& refusal) {
      refuse_line(number, refusal.what());
    }
    strict += '\n';
  }
  check_toml_limits(strict);
  if (nesting.is_open()) {
    refuse_line(statement_line, "a bracket or quote that opens here is never closed");
  }
  return strict;
}

std::string toml_string(std::string_view text) {
  std::string quoted = "\"";
  for (const char character : text) {
    if (character == '"' || character == '\\' || character == '\n') {
      quoted += '\\';
    }
    quoted += character == '\n' ? 'n' : character;
  }
  return with_toml_escapes(quoted) + '"';
}

void refuse_line(std::size_t line, std::string_view cause) {
  throw Refusal(fmt::format("line {}: {}", line, cause));
}

}  // namespace gloam::daemon

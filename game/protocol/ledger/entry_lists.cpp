#include "game/protocol/ledger/entry_lists.hpp"

#include <fmt/core.h>

#include "game/protocol/wire/bytes.hpp"

namespace gloam::protocol {
namespace {

/// Finds where each entry's object begins and ends. What is inside is the JSON parser's business.
class EntrySplitter {
 public:
  /// Returns whether the byte ends an object.
  bool take(char byte) {
    line_ += byte == '\n' ? 1 : 0;
    if (depth_ == 0) {
      take_between_objects(byte);
      return false;
    }
    if (object_.size() >= most_bytes) {
      throw FormatError("a ledger entry is larger than 1 MiB");
    }
    object_ += byte;
    if (is_in_string_) {
      is_in_string_ = is_escaped_ || byte != '"';
      is_escaped_ = !is_escaped_ && byte == '\\';
    } else if (byte == '"') {
      is_in_string_ = true;
    } else if (byte == '{' || byte == '}') {
      depth_ += byte == '{' ? 1 : -1;
    }
    return depth_ == 0;
  }

  const std::string& object() const { return object_; }
  std::int64_t line() const { return line_; }
  bool is_midway() const { return depth_ > 0 || is_in_array_; }

 private:
  static constexpr std::size_t most_bytes = std::size_t{1024} * 1024;

  void take_between_objects(char byte) {
    // The blanks include the bytes of the byte-order mark that Windows editors write.
    constexpr std::string_view blanks = " \t\r\n\xef\xbb\xbf";
    if (byte == '{') {
      object_ = "{";
      depth_ = 1;
    } else if (byte == (is_in_array_ ? ']' : '[')) {
      is_in_array_ = !is_in_array_;
    } else if (blanks.find(byte) == std::string_view::npos && !(is_in_array_ && byte == ',')) {
      throw FormatError("this is not a ledger, as JSON lines or arrays in UTF-8");
    }
  }

  std::string object_;
  std::int64_t line_ = 1;
  int depth_ = 0;
  bool is_in_array_ = false;
  bool is_in_string_ = false;
  bool is_escaped_ = false;
};

}  // namespace

std::string entries_as_json(std::span<const LedgerEntry> entries) {
  std::string json = "[";
  for (const LedgerEntry& entry : entries) {
    json += json.size() == 1 ? "\n" : ",\n";
    json += entry_as_json(entry);
  }
  return json + (entries.empty() ? "]\n" : "\n]\n");
}

void read_entries(std::istream& in, const std::function<void(const LedgerEntry&)>& take) {
  EntrySplitter splitter;
  try {
    for (char byte = 0; in.get(byte);) {
      if (splitter.take(byte)) {
        take(entry_from_json(splitter.object()));
      }
    }
    if (in.bad() || splitter.is_midway()) {
      throw FormatError(in.bad() ? "it cannot be read" : "the ledger is cut short");
    }
  } catch (const FormatError& error) {
    throw FormatError(fmt::format("line {}: {}", splitter.line(), error.what()));
  }
}

}  // namespace gloam::protocol

#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "daemon/tournaments/rules/times.hpp"

namespace gloam::daemon {

/// A value, list or table of a tournament's file, which knows its line. Each way of reading it
/// throws a Refusal that names the line, the key and the cause.
struct FileValue {
  enum class Shape { single, list, table };

  /// The key as it was typed. An item of a list has the list's key.
  std::string key;
  std::size_t line = 0;
  Shape shape = Shape::single;
  /// The text of a single value, whatever its type in TOML.
  std::string typed;
  /// These are in the file's order.
  std::vector<FileValue> children;

  [[noreturn]] void refuse(std::string_view cause) const;

  /// Returns the trimmed value, which must be printable ASCII.
  std::string text(std::size_t most_characters) const;
  /// This is like `text`, but allows any language, and line feeds if `allows_lines` is set.
  std::string prose(std::size_t most_characters, bool allows_lines = false) const;
  std::int64_t number(std::int64_t least, std::int64_t most) const;
  std::int64_t seconds(std::int64_t least, std::int64_t most) const;
  std::int64_t moment(std::int64_t now, BareDate bare_date) const;
  bool flag() const;
  /// Returns the value's index among `words`.
  std::size_t choice(std::span<const std::string_view> words) const;
  /// Returns the items of a list, or of text with commas. A table is its own only item.
  std::vector<FileValue> items(std::size_t most) const;

  /// Checks that this is a table with only these keys, and none of them twice.
  void check_keys(std::span<const std::string_view> known) const;
  /// Returns null if the table has no such key in any accepted spelling.
  const FileValue* find(std::string_view name) const;
  const FileValue& needed(std::string_view name) const;

  /// These read a key of a table that may be left out.
  std::string text_under(std::string_view name, std::size_t most_characters) const;
  std::int64_t count_under(std::string_view name, std::int64_t most,
                           std::int64_t otherwise = 0) const;
};

/// The whole file as a table. Throws Refusal.
FileValue read_document(std::string_view file);

}  // namespace gloam::daemon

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

  /// As typed. An item of a list has the list's.
  std::string key;
  std::size_t line = 0;
  Shape shape = Shape::single;
  /// Of a single value, whatever its type in TOML.
  std::string typed;
  /// In the file's order.
  std::vector<FileValue> children;

  [[noreturn]] void refuse(std::string_view cause) const;

  /// Printable ASCII. Trimmed.
  std::string text(std::size_t most_characters) const;
  /// The same in any language, with line feeds if they are allowed.
  std::string prose(std::size_t most_characters, bool allows_lines = false) const;
  std::int64_t number(std::int64_t least, std::int64_t most) const;
  std::int64_t seconds(std::int64_t least, std::int64_t most) const;
  std::int64_t moment(std::int64_t now, BareDate bare_date) const;
  bool flag() const;
  /// The index of the word that it is.
  std::size_t choice(std::span<const std::string_view> words) const;
  /// Of a list, or of text with commas. A table is its own only item.
  std::vector<FileValue> items(std::size_t most) const;

  /// That it is a table with none but these keys, and none twice.
  void check_keys(std::span<const std::string_view> known) const;
  /// Null if the table has no such key, however typed.
  const FileValue* find(std::string_view name) const;
  const FileValue& needed(std::string_view name) const;
};

/// The whole file as a table. Throws Refusal.
FileValue read_document(std::string_view file);

}  // namespace gloam::daemon

#pragma once

#include <cstdint>
#include <initializer_list>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace gloam::protocol {

/// An open map of names to text, so that either side can learn new names without the other.
class Fields {
 public:
  using Field = std::pair<std::string, std::string>;
  using Iterator = std::vector<Field>::const_iterator;

  Fields() = default;
  Fields(std::initializer_list<Field> values);

  void set(std::string_view name, std::string_view value);
  void set(std::string_view name, std::int64_t value);
  void erase(std::string_view name);

  bool has(std::string_view name) const { return find(name) != end(); }
  /// Returns empty if absent.
  std::string text(std::string_view name) const;
  /// Returns 0 if absent or not a decimal integer.
  std::int64_t number(std::string_view name) const;

  bool empty() const { return values_.empty(); }
  Iterator begin() const { return values_.begin(); }
  Iterator end() const { return values_.end(); }

  std::string encode() const;
  /// Throws FormatError.
  static Fields decode(std::string_view bytes);

  bool operator==(const Fields&) const = default;

 private:
  Iterator place_for(std::string_view name) const;
  Iterator find(std::string_view name) const;

  /// Sorted by name. A status is copied several times for each key, and a vector takes one
  /// allocation.
  std::vector<Field> values_;
};

/// Returns nothing unless the whole of `text` is a decimal integer.
std::optional<std::int64_t> parse_integer(std::string_view text);

}  // namespace gloam::protocol

#pragma once

#include <cstdint>
#include <initializer_list>
#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace gloam::protocol {

/// An open map of names to text, so that either side can learn new names without the other.
class Fields {
 public:
  using Map = std::map<std::string, std::string, std::less<>>;

  Fields() = default;
  Fields(std::initializer_list<Map::value_type> values) : values_(values) {}

  void set(std::string_view name, std::string_view value);
  void set(std::string_view name, std::int64_t value);
  void erase(std::string_view name);

  bool has(std::string_view name) const { return values_.contains(name); }
  /// Empty if absent.
  std::string text(std::string_view name) const;
  /// 0 if absent or not a decimal integer.
  std::int64_t number(std::string_view name) const;

  bool empty() const { return values_.empty(); }
  Map::const_iterator begin() const { return values_.begin(); }
  Map::const_iterator end() const { return values_.end(); }

  std::string encode() const;
  /// Throws FormatError.
  static Fields decode(std::string_view bytes);

  bool operator==(const Fields&) const = default;

 private:
  Map values_;
};

/// The whole of `text` as a decimal integer.
std::optional<std::int64_t> parse_integer(std::string_view text);

}  // namespace gloam::protocol

#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace gloam::web {

/// The decoded parameters of an address. They are valid UTF-8, without control characters.
/// Whatever is wrong throws an HttpError of 400 that names the parameter.
class Query {
 public:
  using Entries = std::vector<std::pair<std::string, std::string>>;

  Query() = default;
  explicit Query(Entries entries);

  /// From now on, `allow_only` refuses only what looks like a misspelling of one of its names.
  void tolerate_strangers() { tolerates_strangers_ = true; }
  void allow_only(const std::vector<std::string_view>& names) const;

  /// Returns the trimmed value. An empty parameter, as forms send, counts as absent.
  std::string text(std::string_view name, std::size_t most_bytes = 100) const;
  std::optional<std::int64_t> number(std::string_view name, std::int64_t least,
                                     std::int64_t most) const;
  /// Returns the choice that the value matches in any letter case, or empty if it is absent.
  std::string choice(std::string_view name, const std::vector<std::string_view>& choices) const;

  /// An empty value removes the parameter.
  Query with(const std::string& name, const std::string& value) const;
  /// The path with these parameters, encoded for a link.
  std::string link(std::string_view path) const;

 private:
  Entries entries_;
  bool tolerates_strangers_ = false;
};

/// Encodes one segment of a path, or a parameter's value.
std::string percent_encoded(std::string_view text);

}  // namespace gloam::web

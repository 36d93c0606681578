#pragma once

#include <concepts>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "game/protocol/wire/fields.hpp"

namespace gloam::sql {

struct Binary {
  std::string_view bytes;
};

/// A value for `$n`. Values never become part of a statement's text.
struct Parameter {
  Parameter(std::nullopt_t /*null*/) {}
  Parameter(const std::string& text) : value(text) {}
  Parameter(const char* text) : value(text) {}
  Parameter(Binary binary) : value(binary.bytes), is_binary(true) {}
  template <std::integral Integer>
  Parameter(Integer number) : value(std::to_string(number)) {}

  std::optional<std::string> value;
  bool is_binary = false;
};

/// An array parameter, for `unnest`.
class Array {
 public:
  Array() = default;
  template <typename Element>
  explicit Array(const std::vector<Element>& elements) {
    for (const Element& element : elements) {
      add(element);
    }
  }

  void add(std::string_view text);
  void add(std::int64_t number) { add(std::to_string(number)); }
  void add(Binary binary);

  operator Parameter() const { return '{' + elements_ + '}'; }

 private:
  std::string elements_;
};

/// These convert fields to a `jsonb` object of strings, and back.
std::string to_json(const protocol::Fields& fields);
protocol::Fields from_json(std::string_view json);

}  // namespace gloam::sql

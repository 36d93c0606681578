#pragma once

#include <kainjow/mustache.hpp>

#include <concepts>
#include <initializer_list>
#include <string>
#include <utility>
#include <vector>

namespace gloam::web {

class View;
using Views = std::vector<View>;

/// What a template's tag can stand for. An empty text is false, and every number is true.
struct Value {
  Value(const std::string& text);
  Value(const char* text) : Value(std::string(text)) {}
  Value(std::string_view text) : Value(std::string(text)) {}
  template <std::integral Integer>
  Value(Integer number) : Value(std::to_string(number)) {}
  Value(bool flag) : data(flag) {}
  Value(const View& view);
  Value(const Views& views);

  kainjow::mustache::data data;
};

/// The names that a template can use. A name that is absent in a section is looked for around it.
class View {
 public:
  View() = default;
  View(std::initializer_list<std::pair<std::string, Value>> entries);

  View& set(const std::string& name, const Value& value);
  const kainjow::mustache::data& data() const { return data_; }

 private:
  kainjow::mustache::data data_;
};

}  // namespace gloam::web

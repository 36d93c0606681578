#include "web-scoreboard/templating/view.hpp"

namespace gloam::web {

Value::Value(const std::string& text)
    : data(text.empty() ? kainjow::mustache::data(false) : kainjow::mustache::data(text)) {}

Value::Value(const View& view) : data(view.data()) {}

Value::Value(const Views& views) : data(kainjow::mustache::data::type::list) {
  for (const View& view : views) {
    data.push_back(view.data());
  }
}

View::View(std::initializer_list<std::pair<std::string, Value>> entries) {
  for (const auto& [name, value] : entries) {
    set(name, value);
  }
}

View& View::set(const std::string& name, const Value& value) {
  data_.set(name, value.data);
  return *this;
}

}  // namespace gloam::web

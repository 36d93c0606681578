#include "daemon/tournaments/rules/document.hpp"

#include <toml++/toml.h>

#include <algorithm>

#include "daemon/base/system/text.hpp"
#include "daemon/tournaments/rules/typed_toml.hpp"

namespace gloam::daemon {
namespace {

FileValue file_value_of(const toml::node& node, const std::string& key) {
  FileValue value{.key = key, .line = node.source().begin.line};
  if (const toml::table* const table = node.as_table()) {
    value.shape = FileValue::Shape::table;
    for (const auto& [name, child] : *table) {
      value.children.push_back(file_value_of(child, std::string(name.str())));
    }
    std::ranges::stable_sort(value.children, {}, &FileValue::line);
  } else if (const toml::array* const list = node.as_array()) {
    value.shape = FileValue::Shape::list;
    for (const toml::node& child : *list) {
      value.children.push_back(file_value_of(child, key));
    }
  } else {
    value.typed = node.value_or(std::string());
  }
  return value;
}

}  // namespace

FileValue read_document(std::string_view file) {
  const std::string strict = as_strict_toml(file);
  try {
    return file_value_of(toml::parse(strict), "");
  } catch (const toml::parse_error& error) {
    refuse_line(error.source().begin.line,
                "this is not TOML: " + printable(error.description().substr(0, 200)));
  }
}

}  // namespace gloam::daemon

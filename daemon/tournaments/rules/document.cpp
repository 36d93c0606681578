#include "daemon/tournaments/rules/document.hpp"

#include <toml++/toml.h>

#include <algorithm>
#include <sstream>

#include "daemon/system/text.hpp"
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
  } else if (node.is_string()) {
    value.typed = node.as_string()->get();
  } else {
    std::ostringstream out;
    out << toml::toml_formatter(node);
    value.typed = out.str();
  }
  return value;
}

}  // namespace

FileValue read_document(std::string_view file) {
  const std::string strict = as_strict_toml(file);
  try {
    return file_value_of(toml::parse(strict), "");
  } catch (const toml::parse_error& error) {
    const std::string fault = printable(error.description().substr(0, 200));
    const bool is_in_list =
        fault.find("value") != std::string::npos || fault.find("boolean") != std::string::npos;
    refuse_line(
        error.source().begin.line,
        "this is not TOML (" + fault + (is_in_list ? "); text in a list needs quotes" : ")"));
  }
}

}  // namespace gloam::daemon

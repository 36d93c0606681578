#include "sql/connection/parameter.hpp"

#include <nlohmann/json.hpp>

#include "game/protocol/wire/crypto.hpp"

namespace gloam::sql {

void Array::add(std::string_view text) {
  elements_ += elements_.empty() ? "\"" : ",\"";
  for (const char character : text) {
    if (character == '"' || character == '\\') {
      elements_ += '\\';
    }
    elements_ += character;
  }
  elements_ += '"';
}

void Array::add(Binary binary) { add("\\x" + protocol::to_hex(binary.bytes)); }

std::string to_json(const protocol::Fields& fields) {
  auto object = nlohmann::json::object();
  for (const auto& [name, value] : fields) {
    object[name] = value;
  }
  return object.dump();
}

protocol::Fields from_json(std::string_view json) {
  protocol::Fields fields;
  const auto object = nlohmann::json::parse(json);
  for (const auto& [name, value] : object.items()) {
    fields.set(name, value.is_string() ? value.get<std::string>() : value.dump());
  }
  return fields;
}

}  // namespace gloam::sql

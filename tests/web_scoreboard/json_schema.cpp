#include "tests/web_scoreboard/json_schema.hpp"

// Otherwise valijson aborts on a schema that it cannot read.
#define VALIJSON_USE_EXCEPTIONS 1

#include <nlohmann/json.hpp>
#include <valijson/adapters/nlohmann_json_adapter.hpp>
#include <valijson/schema.hpp>
#include <valijson/schema_parser.hpp>
#include <valijson/validator.hpp>

#include "daemon/base/system/text.hpp"

namespace gloam::test {
namespace {

/// Returns the schema with its references and `allOf` worked in, and every described object closed.
nlohmann::json closed_schema(const nlohmann::json& document, const nlohmann::json& original) {
  nlohmann::json schema = dereferenced(document, original);
  if (schema.contains("allOf")) {
    nlohmann::json whole{{"type", "object"}, {"additionalProperties", false}};
    for (const auto& member : schema.at("allOf")) {
      const nlohmann::json part = closed_schema(document, member);
      whole["properties"].update(part.at("properties"));
      for (const auto& name : part.at("required")) {
        whole["required"].push_back(name);
      }
    }
    return whole;
  }
  for (const char* const keyword : {"properties", "anyOf"}) {
    if (schema.contains(keyword)) {
      for (auto& part : schema.at(keyword)) {
        part = closed_schema(document, part);
      }
    }
  }
  if (schema.contains("items")) {
    schema["items"] = closed_schema(document, schema.at("items"));
  }
  if (schema.contains("properties")) {
    schema["additionalProperties"] = false;
  }
  return schema;
}

}  // namespace

const nlohmann::json& dereferenced(const nlohmann::json& document, const nlohmann::json& part) {
  if (!part.contains("$ref")) {
    return part;
  }
  return document.at(nlohmann::json::json_pointer(part.at("$ref").get<std::string>().substr(1)));
}

// The document keeps to keywords that mean the same in draft 7, which valijson knows, as in
// 2020-12.
std::string schema_faults(const nlohmann::json& document, const nlohmann::json& schema,
                          const nlohmann::json& value) {
  using Adapter = valijson::adapters::NlohmannJsonAdapter;
  const nlohmann::json closed = closed_schema(document, schema);
  valijson::Schema parsed;
  valijson::SchemaParser().populateSchema(Adapter(closed), parsed);
  valijson::ValidationResults results;
  if (valijson::Validator().validate(parsed, Adapter(value), &results)) {
    return "";
  }
  std::string faults = "it does not fit:\n";
  for (const auto& error : results) {
    faults += daemon::joined(error.context, "") + ": " + error.description + '\n';
  }
  return faults;
}

}  // namespace gloam::test

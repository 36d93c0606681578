#pragma once

#include <nlohmann/json_fwd.hpp>

#include <string>

namespace gloam::test {

/// What is wrong with a value by one of an OpenAPI document's schemas, or nothing. A field that the
/// schema does not describe is wrong too, although the document leaves room for new ones.
std::string schema_faults(const nlohmann::json& document, const nlohmann::json& schema,
                          const nlohmann::json& value);

/// What a part of the document refers to, or else the part.
const nlohmann::json& dereferenced(const nlohmann::json& document, const nlohmann::json& part);

}  // namespace gloam::test

#pragma once

#include <string>
#include <vector>

#include "sql/store/engines/rulesets.hpp"

namespace gloam::ops {

std::string engines_as_table(const std::vector<sql::ListedEngine>& engines);
std::string engines_as_json(const std::vector<sql::ListedEngine>& engines);

}  // namespace gloam::ops

#pragma once

#include <cstdint>

namespace gloam::content {

enum class Skill : std::uint8_t { spark, count };

}  // namespace gloam::content

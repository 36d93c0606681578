#pragma once

#include <cstdint>

namespace gloam::content {

enum class Spell : std::uint8_t { spark, count };

}  // namespace gloam::content

#pragma once

#include <cstdint>

namespace gloam::tools {

enum class Policy : std::uint8_t {
  careful,
  /// Only explores, attacks and descends. It should never win.
  naive
};

}  // namespace gloam::tools

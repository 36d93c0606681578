#pragma once

#include <cstdint>

namespace gloam::daemon {

struct BlitzRules {
  std::int64_t move_seconds = 10;
  /// Spare time for the whole game, spent when a move's own has run out.
  std::int64_t bank_seconds = 120;
  std::int64_t pauses = 3;
  /// The longest that one pause lasts.
  std::int64_t pause_seconds = 600;
  bool operator==(const BlitzRules&) const = default;
};

}  // namespace gloam::daemon

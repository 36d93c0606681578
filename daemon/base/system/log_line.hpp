#pragma once

#include <chrono>
#include <map>
#include <optional>

#include "daemon/base/system/allowance.hpp"
#include "daemon/base/system/log_events.hpp"

namespace gloam::daemon {

/// Formats `name=value` pairs, or the members of a JSON object. Each value is truncated, made
/// printable and quoted, so that it cannot pass for another field.
std::string log_fields_text(LogFormat format, std::span<const LogField> fields);

/// Gives each kind of line an allowance of its own, so that a flood of one hides no other.
class LogThrottle {
 public:
  static constexpr Rate rate{1000, std::chrono::minutes(1)};

  /// Returns nothing if the line must be skipped, or else how many of its kind were just skipped.
  std::optional<std::int64_t> admit(const std::string& kind, Allowance::Clock::time_point now);

 private:
  struct Kind {
    Allowance allowance;
    std::int64_t skipped = 0;
  };

  std::map<std::string, Kind> kinds_;
};

}  // namespace gloam::daemon

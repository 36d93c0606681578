#include "daemon/base/system/durations.hpp"

#include <fmt/core.h>

#include <array>

namespace gloam::daemon {

namespace {

struct UnitOfDuration {
  std::int64_t seconds;
  const char* symbol;
};

/// The order is that of `DurationUnit`.
constexpr auto duration_units =
    std::to_array<UnitOfDuration>({{1, "s"}, {60, "min"}, {3600, "h"}, {86'400, "d"}});

std::string in_unit(std::int64_t seconds, std::size_t unit) {
  return fmt::format("{} {}", seconds / duration_units.at(unit).seconds,
                     duration_units.at(unit).symbol);
}

}  // namespace

std::string minutes_clock(std::chrono::seconds time) {
  return fmt::format("{}:{:02}", time.count() / 60, time.count() % 60);
}

std::string hours_clock(std::chrono::seconds time) {
  return fmt::format("{}:{:02}:{:02}", time.count() / 3600, time.count() / 60 % 60,
                     time.count() % 60);
}

std::string exact_duration(std::chrono::seconds time) {
  auto unit = static_cast<std::size_t>(DurationUnit::hours);
  while (unit > 0 && (time.count() == 0 || time.count() % duration_units.at(unit).seconds != 0)) {
    --unit;
  }
  return in_unit(time.count(), unit);
}

std::string rounded_duration(std::chrono::seconds time, DurationUnit smallest,
                             DurationUnit largest) {
  const auto least = static_cast<std::size_t>(smallest);
  auto unit = static_cast<std::size_t>(largest);
  while (unit > least && time.count() < duration_units.at(unit).seconds) {
    --unit;
  }
  const std::string text = in_unit(time.count(), unit);
  return unit == least
             ? text
             : text + ' ' + in_unit(time.count() % duration_units.at(unit).seconds, unit - 1);
}

}  // namespace gloam::daemon

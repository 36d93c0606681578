#include "daemon/tournaments/rules/times.hpp"

#include <fmt/core.h>

#include <ctime>

#include "daemon/base/system/refusal.hpp"
#include "daemon/base/system/text.hpp"
#include "daemon/tournaments/rules/rules.hpp"
#include "daemon/tournaments/rules/vocabulary.hpp"
#include "game/protocol/wire/fields.hpp"

namespace gloam::daemon {
namespace {

struct TimeUnit {
  std::string_view name;
  std::string_view abbreviation;
  std::int64_t seconds;
};

constexpr auto units_of_time = std::to_array<TimeUnit>({
    {"week", "wk", 7 * seconds_in_a_day},
    {"day", "d", seconds_in_a_day},
    {"hour", "hr", 3600},
    {"minute", "min", 60},
    {"second", "sec", 1},
});

/// Returns 0 if the word is not a unit.
std::int64_t seconds_in_unit(std::string_view word) {
  word.remove_suffix(word.size() > 2 && word.ends_with('s') ? 1 : 0);
  for (const TimeUnit& unit : units_of_time) {
    if (word == unit.name || word == unit.abbreviation || word == unit.name.substr(0, 1)) {
      return unit.seconds;
    }
  }
  return 0;
}

std::string_view take_run_of(std::string_view& text, std::string_view characters) {
  const std::string_view run = text.substr(0, text.find_first_not_of(characters));
  text = trimmed(text.substr(run.size()));
  return run;
}

std::string utc_as(const char* format, std::int64_t unix_time) {
  const std::time_t time = unix_time;
  std::tm parts{};
  gmtime_r(&time, &parts);
  std::array<char, 64> text{};
  return {text.data(), std::strftime(text.data(), text.size(), format, &parts)};
}

}  // namespace

std::int64_t parse_duration(std::string_view typed) {
  const std::string text = lower_case(trimmed(typed));
  if (const auto seconds = protocol::parse_integer(text); seconds && *seconds >= 0) {
    return *seconds;
  }
  std::int64_t total = 0;
  std::string_view rest = text;
  do {
    const auto count = protocol::parse_integer(take_run_of(rest, decimal_digits));
    const std::int64_t unit = seconds_in_unit(take_run_of(rest, small_letters));
    if (!count || *count > 1'000'000'000 || unit == 0 || text.size() > 64) {
      throw Refusal(in_quotes(typed) +
                    " is not a length of time, such as 90 (seconds) or \"15 minutes\"");
    }
    total += *count * unit;
  } while (!rest.empty());
  return total;
}

std::string duration_text(std::int64_t seconds) {
  for (const TimeUnit& unit : units_of_time) {
    if (seconds >= unit.seconds && seconds % unit.seconds == 0) {
      return number_of(seconds / unit.seconds, unit.name);
    }
  }
  return number_of(seconds, "second");
}

std::string toml_moment(std::int64_t unix_time) { return utc_as("%Y-%m-%dT%H:%M:%SZ", unix_time); }

std::string moment_text(std::int64_t unix_time) { return utc_as("%Y-%m-%d %H:%M UTC", unix_time); }

std::string number_of(std::int64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

}  // namespace gloam::daemon

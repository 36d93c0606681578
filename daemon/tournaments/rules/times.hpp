#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace gloam::daemon {

/// What a date with no time of day stands for.
enum class BareDate { start_of_day, end_of_day };

/// Parses a date as people write it, into Unix seconds. Throws Refusal.
std::int64_t parse_moment(std::string_view typed, std::int64_t now, BareDate bare_date);

/// Parses text such as "90", "15 minutes" or "1h 30m" into seconds. Throws Refusal.
std::int64_t parse_duration(std::string_view typed);

/// Returns text such as "15 minutes" or "90 seconds".
std::string duration_text(std::int64_t seconds);

/// Returns text such as "2026-12-25T18:00:00Z".
std::string toml_moment(std::int64_t unix_time);

/// Returns text such as "1 attempt" or "3 attempts".
std::string number_of(std::int64_t count, std::string_view noun);

}  // namespace gloam::daemon

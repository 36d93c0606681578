#pragma once

#include <chrono>
#include <string>

namespace gloam::daemon {

// These format a length of time for people.

/// Returns text such as "12:03". The minutes can pass 59.
std::string minutes_clock(std::chrono::seconds time);
/// Returns text such as "1:02:03".
std::string hours_clock(std::chrono::seconds time);
/// Uses the largest unit that loses nothing, as in "90 s" or "5 min".
std::string exact_duration(std::chrono::seconds time);

enum class DurationUnit { seconds, minutes, hours, days };
/// Uses the largest unit that the time reaches and the next smaller one, as in "2 h 5 min". No unit
/// outside `smallest` and `largest` is used.
std::string rounded_duration(std::chrono::seconds time, DurationUnit smallest,
                             DurationUnit largest);

}  // namespace gloam::daemon

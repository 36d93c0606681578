#pragma once

#include <chrono>
#include <string>

namespace gloam::daemon {

// The ways in which a length of time is written for people.

/// Such as "12:03". The minutes can pass 59.
std::string minutes_clock(std::chrono::seconds time);
/// Such as "1:02:03".
std::string hours_clock(std::chrono::seconds time);
/// In the largest unit that loses nothing, such as "90 s" or "5 min".
std::string exact_duration(std::chrono::seconds time);

enum class DurationUnit { seconds, minutes, hours, days };
/// In the largest unit that it reaches and the one after, such as "2 h 5 min", but in no unit
/// outside these two.
std::string rounded_duration(std::chrono::seconds time, DurationUnit smallest,
                             DurationUnit largest);

}  // namespace gloam::daemon

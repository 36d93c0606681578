#pragma once

#include <concepts>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>

namespace gloam::daemon {

// The log is standard error, one event a line. docs/reference/monitoring.md lists the events.

enum class LogLevel { info, warning, error };
enum class LogFormat { text, json };

/// These throw, with the values that there are.
LogLevel log_level_named(std::string_view name);
LogFormat log_format_named(std::string_view name);

struct LogStyle {
  LogFormat format = LogFormat::text;
  LogLevel least = LogLevel::info;
  /// Left out if empty.
  std::string node;
};

void set_log_style(LogStyle style);

struct LogField {
  LogField(std::string_view field_name, std::string_view text) : name(field_name), value(text) {}
  template <std::integral Integer>
  LogField(std::string_view field_name, Integer number)
      : name(field_name), value(std::to_string(number)), is_number(true) {}

  std::string_view name;
  std::string value;
  bool is_number = false;
};

/// From any thread. The names are the program's own words; the values may be anybody's.
void log_event(LogLevel level, std::string_view event, std::initializer_list<LogField> fields = {});

/// Hears every event while it lasts, also those that the level or a flood keeps out of the log.
/// There is one at a time. It is called on the event's thread, and must not log.
class LogListener {
 public:
  using Hear = std::function<void(std::string_view event, std::span<const LogField> fields)>;

  explicit LogListener(Hear hear);
  LogListener(const LogListener&) = delete;
  LogListener& operator=(const LogListener&) = delete;
  ~LogListener();
};

}  // namespace gloam::daemon

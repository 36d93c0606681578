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

/// These throw for an unknown name, with a message that lists the valid ones.
LogLevel log_level_named(std::string_view name);
LogFormat log_format_named(std::string_view name);

struct LogStyle {
  LogFormat format = LogFormat::text;
  LogLevel least = LogLevel::info;
  /// The node's name. It is left out of the lines if it is empty.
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

/// Any thread may call this. Event and field names must be trusted text; values need not be.
void log_event(LogLevel level, std::string_view event, std::initializer_list<LogField> fields = {});
void log_event(LogLevel level, std::string_view event, std::span<const LogField> fields);

/// Receives every event while it exists, even those that the level or the throttle keeps out of the
/// log. Only one may exist at a time. It is called on the event's thread, and must not log.
class LogListener {
 public:
  using Hear =
      std::function<void(LogLevel level, std::string_view event, std::span<const LogField> fields)>;

  explicit LogListener(Hear hear);
  LogListener(const LogListener&) = delete;
  LogListener& operator=(const LogListener&) = delete;
  ~LogListener();
};

}  // namespace gloam::daemon

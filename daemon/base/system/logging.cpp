#include "daemon/base/system/logging.hpp"

#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_sinks.h>

#include <mutex>
#include <stdexcept>
#include <vector>

#include "daemon/base/system/log_line.hpp"
#include "daemon/base/system/text.hpp"

namespace gloam::daemon {
namespace {

/// The log's state. There is one for the process, since it has one standard error.
struct ProcessLog {
  ProcessLog() { adopt({}); }

  void adopt(LogStyle chosen) {
    style = std::move(chosen);
    writer.set_pattern(style.format == LogFormat::json
                           ? R"({"time":"%Y-%m-%dT%H:%M:%S.%eZ","level":"%l"%v})"
                           : "time=%Y-%m-%dT%H:%M:%S.%eZ level=%l%v",
                       spdlog::pattern_time_type::utc);
  }

  std::mutex mutex;
  spdlog::logger writer{"gloam", std::make_shared<spdlog::sinks::stderr_sink_st>()};
  LogStyle style;
  LogThrottle throttle;
  LogListener::Hear hear;
};

ProcessLog& process_log() {
  static ProcessLog instance;
  return instance;
}

void write_event(LogLevel level, std::string_view event, std::span<const LogField> fields,
                 const std::string& kind) {
  ProcessLog& log = process_log();
  const std::lock_guard lock(log.mutex);
  if (log.hear) {
    log.hear(level, event, fields);
  }
  const auto skipped =
      level < log.style.least ? std::nullopt : log.throttle.admit(kind, Allowance::Clock::now());
  if (!skipped) {
    return;
  }
  std::vector<LogField> all;
  if (!log.style.node.empty()) {
    all.emplace_back("node", log.style.node);
  }
  all.emplace_back("event", event);
  all.insert(all.end(), fields.begin(), fields.end());
  if (*skipped > 0) {
    all.emplace_back("skipped", *skipped);
  }
  log.writer.log(level == LogLevel::info      ? spdlog::level::info
                 : level == LogLevel::warning ? spdlog::level::warn
                                              : spdlog::level::err,
                 log_fields_text(log.style.format, all));
}

// Messages that begin with the same words are of one kind, whatever numbers they hold.
void write_message(LogLevel level, std::string_view message) {
  std::string kind(message.substr(0, 32));
  std::erase_if(kind, [](char character) { return character < 'A'; });
  const LogField text("text", message);
  write_event(level, "message", {&text, 1}, ' ' + kind.substr(0, 16));
}

}  // namespace

LogLevel log_level_named(std::string_view name) {
  const std::string word = lower_case(name);
  if (word != "info" && word != "warning" && word != "error") {
    throw std::runtime_error("log.level must be info, warning or error, not " + in_quotes(name));
  }
  return word == "info" ? LogLevel::info : word == "warning" ? LogLevel::warning : LogLevel::error;
}

LogFormat log_format_named(std::string_view name) {
  const std::string word = lower_case(name);
  if (word != "text" && word != "json") {
    throw std::runtime_error("log.format must be text or json, not " + in_quotes(name));
  }
  return word == "json" ? LogFormat::json : LogFormat::text;
}

void set_log_style(LogStyle style) {
  const std::lock_guard lock(process_log().mutex);
  process_log().adopt(std::move(style));
}

void log_event(LogLevel level, std::string_view event, std::initializer_list<LogField> fields) {
  log_event(level, event, std::span(fields));
}

void log_event(LogLevel level, std::string_view event, std::span<const LogField> fields) {
  write_event(level, event, fields, std::string(event));
}

LogListener::LogListener(Hear hear) {
  const std::lock_guard lock(process_log().mutex);
  process_log().hear = std::move(hear);
}

LogListener::~LogListener() {
  const std::lock_guard lock(process_log().mutex);
  process_log().hear = nullptr;
}

void log_info(std::string_view message) { write_message(LogLevel::info, message); }

void log_warning(std::string_view message) { write_message(LogLevel::warning, message); }

void silence_log() { process_log().writer.set_level(spdlog::level::off); }

}  // namespace gloam::daemon

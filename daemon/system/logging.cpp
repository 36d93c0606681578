#include "daemon/system/logging.hpp"

#include <spdlog/sinks/stdout_color_sinks.h>
#include <spdlog/spdlog.h>

#include "daemon/system/text.hpp"

namespace gloam::daemon {
namespace {

spdlog::logger& logger() {
  static const auto instance = spdlog::stderr_color_mt("gloam");
  return *instance;
}

}  // namespace

void log_info(std::string_view message) { logger().log(spdlog::level::info, printable(message)); }

void log_warning(std::string_view message) {
  logger().log(spdlog::level::warn, printable(message));
}

void silence_log() { logger().set_level(spdlog::level::off); }

}  // namespace gloam::daemon

#pragma once

#include <unistd.h>

#include <chrono>
#include <thread>

#include "daemon/base/system/log_events.hpp"
#include "daemon/base/system/rest.hpp"

namespace gloam::daemon {

/// Ends the process, with status 0, if it is not destroyed in time. A thread may be waiting for a
/// database that hangs, or replaying a long game, and neither can lose anything by being cut off.
class ExitDeadline {
 public:
  void start(std::chrono::seconds patience) {
    thread_ = std::jthread([patience](const std::stop_token& stop) {
      if (rest(stop, patience)) {
        log_event(LogLevel::warning, "stopped_unfinished", {{"seconds", patience.count()}});
        _exit(0);
      }
    });
  }

 private:
  std::jthread thread_;
};

}  // namespace gloam::daemon

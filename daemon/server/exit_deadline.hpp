#pragma once

#include <unistd.h>

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <thread>

#include "daemon/base/system/log_events.hpp"

namespace gloam::daemon {

/// Ends the process, with status 0, if it is not destroyed in time. A thread may be waiting for a
/// database that hangs, or replaying a long game, and neither can lose anything by being cut off.
class ExitDeadline {
 public:
  void start(std::chrono::seconds patience) {
    thread_ = std::jthread([patience](const std::stop_token& stop) {
      std::mutex mutex;
      std::unique_lock lock(mutex);
      std::condition_variable_any().wait_for(lock, stop, patience, [] { return false; });
      if (!stop.stop_requested()) {
        log_event(LogLevel::warning, "stopped_unfinished", {{"seconds", patience.count()}});
        _exit(0);
      }
    });
  }

 private:
  std::jthread thread_;
};

}  // namespace gloam::daemon

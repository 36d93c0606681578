#pragma once

#include "daemon/base/loop/loop.hpp"
#include "daemon/base/metrics/metrics.hpp"

namespace gloam::daemon {

/// Shows that the players' loop is running, to the metrics and to systemd's watchdog, and measures
/// how late it runs.
class LoopMonitor {
 public:
  /// `update_gauges` is called twice a second.
  LoopMonitor(Loop& loop, Metrics& metrics, Task update_gauges);

 private:
  void beat();

  Metrics& metrics_;
  Task update_gauges_;
  bool has_watchdog_;
  std::uint64_t beat_count_ = 0;
  Timer timer_;
};

}  // namespace gloam::daemon

#pragma once

#include "daemon/base/loop/loop.hpp"
#include "daemon/base/metrics/metrics.hpp"

namespace gloam::daemon {

/// Shows that the players' loop is running, to the metrics and to systemd's watchdog, and measures
/// how late it runs.
class LoopMonitor {
 public:
  /// `on_beat` is called ten times a second, and `update_gauges` twice.
  LoopMonitor(Loop& loop, Metrics& metrics, Task on_beat, Task update_gauges);

 private:
  void beat();

  Metrics& metrics_;
  Task on_beat_;
  Task update_gauges_;
  bool has_watchdog_;
  std::uint64_t beat_count_ = 0;
  Timer timer_;
};

}  // namespace gloam::daemon

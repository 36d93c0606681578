#pragma once

#include "daemon/monitoring/metrics.hpp"

namespace gloam::daemon {

/// Shows that the players' loop is running, to the metrics and to systemd's watchdog, and measures
/// how late it runs.
class Pulse {
 public:
  /// `take_census` is called twice a second.
  Pulse(Loop& loop, Task take_census);

 private:
  void beat();

  Metrics& metrics_;
  Task take_census_;
  bool has_watchdog_;
  std::uint64_t beat_count_ = 0;
  Timer timer_;
};

}  // namespace gloam::daemon

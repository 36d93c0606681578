#include "daemon/server/loop_monitor.hpp"

#include <systemd/sd-daemon.h>

namespace gloam::daemon {

LoopMonitor::LoopMonitor(Loop& loop, Metrics& metrics, Task on_beat, Task update_gauges)
    : metrics_(metrics),
      on_beat_(std::move(on_beat)),
      update_gauges_(std::move(update_gauges)),
      has_watchdog_(sd_watchdog_enabled(0, nullptr) > 0),
      timer_(loop) {
  loop.post([this] { beat(); });
}

void LoopMonitor::beat() {
  constexpr std::chrono::milliseconds period{100};
  constexpr std::uint64_t beats_per_update = 5;
  timer_.start(period, [this, due = std::chrono::steady_clock::now() + period] {
    metrics_.loop_lag.observe_since(due);
    beat();
  });
  metrics_.loop_sign.give();
  on_beat_();
  if (beat_count_++ % beats_per_update == 0) {
    update_gauges_();
    if (has_watchdog_) {
      sd_notify(0, "WATCHDOG=1");
    }
  }
}

}  // namespace gloam::daemon

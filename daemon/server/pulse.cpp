#include "daemon/server/pulse.hpp"

#include <systemd/sd-daemon.h>

namespace gloam::daemon {

Pulse::Pulse(Loop& loop, Task take_census)
    : metrics_(metrics_of(loop)),
      take_census_(std::move(take_census)),
      has_watchdog_(sd_watchdog_enabled(0, nullptr) > 0),
      timer_(loop) {
  loop.post([this] { beat(); });
}

void Pulse::beat() {
  constexpr std::chrono::milliseconds period{100};
  constexpr std::uint64_t beats_per_census = 5;
  timer_.start(period, [this, due = std::chrono::steady_clock::now() + period] {
    metrics_.loop_lag.observe_since(due);
    beat();
  });
  metrics_.loop_sign.give();
  if (beat_count_++ % beats_per_census == 0) {
    take_census_();
    if (has_watchdog_) {
      sd_notify(0, "WATCHDOG=1");
    }
  }
}

}  // namespace gloam::daemon

#include "daemon/base/metrics/saturation.hpp"

#include <algorithm>

#include "daemon/base/system/log_events.hpp"

namespace gloam::daemon {

void Saturation::update(std::vector<Load> loads) {
  const std::vector<Load> before = saturated();
  for (const Load& load : loads) {
    const bool was_saturated = std::ranges::count(before, load.name, &Load::name) > 0;
    if (load.is_saturated && !was_saturated) {
      log_event(LogLevel::warning, "saturated",
                {{"resource", load.name}, {"address", load.address}, {"player", load.player}});
    } else if (was_saturated && !load.is_saturated) {
      log_event(LogLevel::info, "relieved", {{"resource", load.name}});
    }
  }
  const std::lock_guard lock(mutex_);
  loads_ = std::move(loads);
}

std::vector<Load> Saturation::loads() const {
  const std::lock_guard lock(mutex_);
  return loads_;
}

std::vector<Load> Saturation::saturated() const {
  std::vector<Load> found = loads();
  std::erase_if(found, [](const Load& load) { return !load.is_saturated; });
  return found;
}

}  // namespace gloam::daemon

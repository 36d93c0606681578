#include "daemon/base/metrics/metrics.hpp"

namespace gloam::daemon {

Health Metrics::health() const {
  if (is_draining) {
    return Health::draining;
  }
  if (!loop_sign.is_recent()) {
    return Health::stuck;
  }
  return is_database_up() ? Health::ok : Health::database_unreachable;
}

}  // namespace gloam::daemon

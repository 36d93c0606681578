#pragma once

#include <mutex>
#include <vector>

#include "daemon/base/metrics/load.hpp"

namespace gloam::daemon {

/// The latest loads of a node's queues and limited resources. Any thread may use it.
class Saturation {
 public:
  /// Logs what has become saturated, and what no longer is.
  void update(std::vector<Load> loads);

  std::vector<Load> loads() const;
  std::vector<Load> saturated() const;

 private:
  mutable std::mutex mutex_;
  std::vector<Load> loads_;
};

}  // namespace gloam::daemon

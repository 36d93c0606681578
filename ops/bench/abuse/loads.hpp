#pragma once

#include <atomic>
#include <functional>
#include <stop_token>

#include "ops/bench/abuse/target.hpp"

namespace gloam::ops {

/// What one of a load's threads is given.
struct Abuser {
  const AbuseTarget& target;
  /// The thread's index within its load.
  int number = 0;
  /// A loopback address that no other load uses.
  std::string address;
  std::stop_token stop;
  /// Counts the actions that all of the load's threads have completed.
  std::atomic<int>& action_count;
};

struct AbuseLoad {
  const char* name;
  int addresses = 1;
  int threads_per_address = 1;
  /// Is called repeatedly until the load is stopped, even after it has thrown.
  void (*act)(const Abuser&);
};

std::vector<AbuseLoad> abuse_loads();

}  // namespace gloam::ops

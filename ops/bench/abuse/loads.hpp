#pragma once

#include <atomic>
#include <functional>
#include <stop_token>

#include "ops/bench/abuse/target.hpp"

namespace gloam::ops {

/// What one of a load's threads is given.
struct Abuser {
  const AbuseTarget& target;
  /// Among the threads of its load.
  int number = 0;
  /// On loopback, and no other load's.
  std::string address;
  std::stop_token stop;
  /// The deeds that all of the load's threads have done.
  std::atomic<int>& deeds;
};

struct AbuseLoad {
  const char* name;
  int addresses = 1;
  int threads_per_address = 1;
  /// Called again and again until the stop, also after it has thrown.
  void (*act)(const Abuser&);
};

std::vector<AbuseLoad> abuse_loads();

}  // namespace gloam::ops

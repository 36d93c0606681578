#pragma once

#include <chrono>

#include "daemon/base/scheduling/poll.hpp"

namespace gloam::daemon {

/// Lifts the bans and mutes whose time is up, and forgets old logins and reports. Every node may.
class Housekeeping {
 public:
  explicit Housekeeping(const Workers& workers);

 private:
  void make_round();

  std::chrono::steady_clock::time_point next_forgetting_;
  Poll poll_;
};

}  // namespace gloam::daemon

#pragma once

#include <chrono>

#include "daemon/server/reception.hpp"

namespace gloam::daemon {

/// Takes a node out of service on a signal, and then stops its loop.
class Drain {
 public:
  /// SIGTERM gives players and downloads `patience` to finish. SIGINT, or a second signal, none.
  Drain(const Services& services, Reception& reception, std::chrono::seconds patience,
        Task stop_listening);

 private:
  enum class Phase { serving, waiting, leaving };

  void close_doors();
  void begin();
  void await_leavers();
  void send_everybody_away();
  void await_release(std::int64_t held_before, int idle_looks);
  void await_goodbyes(int looks_left);

  const Services& services_;
  Reception& reception_;
  Metrics& metrics_;
  std::chrono::seconds patience_;
  Task stop_listening_;
  Phase phase_ = Phase::serving;
  bool is_hurried_ = false;
  std::chrono::steady_clock::time_point deadline_;
  std::chrono::steady_clock::time_point next_reminder_;
  Timer timer_;
};

}  // namespace gloam::daemon

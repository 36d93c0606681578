#pragma once

#include <chrono>

#include "daemon/server/reception.hpp"

namespace gloam::daemon {

/// Takes a node out of service on a signal, and then stops its loop.
class Drain {
 public:
  struct Transports {
    Task stop_listening;
    std::function<bool()> has_connections;
  };

  /// SIGTERM gives players and downloads `patience` to finish. SIGINT, or a second signal, none.
  Drain(const Services& services, Reception& reception, std::chrono::seconds patience,
        Transports transports);

 private:
  enum class Phase { serving, waiting, leaving };

  void close_doors();
  void begin();
  void await_leavers();
  void send_everybody_away();
  void await_guests(std::chrono::steady_clock::time_point deadline);
  void await_release(std::int64_t held_before, int idle_looks);
  void await_goodbyes(std::int64_t looks_left);

  const Services& services_;
  Reception& reception_;
  Metrics& metrics_;
  std::chrono::seconds patience_;
  Transports transports_;
  Phase phase_ = Phase::serving;
  bool is_hurried_ = false;
  bool has_seen_download_ = false;
  std::chrono::steady_clock::time_point deadline_;
  std::chrono::steady_clock::time_point next_reminder_;
  Timer timer_;
};

}  // namespace gloam::daemon

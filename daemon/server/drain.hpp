#pragma once

#include <chrono>

#include "daemon/server/dispatcher.hpp"

namespace gloam::daemon {

/// Takes a node out of service on a signal, and then stops its loop.
class Drain {
 public:
  struct Servers {
    Task stop_listening;
    std::function<bool()> has_connections;
  };

  /// SIGTERM gives players and downloads `patience` to finish. SIGINT or a second signal gives no
  /// time.
  Drain(Loop& loop, Dispatcher& dispatcher, RunningGames& games, RunningGuests& guests,
        Metrics& metrics, std::chrono::seconds patience, Servers servers);

 private:
  enum class Phase { serving, waiting, leaving };

  void stop_admitting();
  void begin();
  void await_departures();
  void dismiss_everybody();
  void await_guests(std::chrono::steady_clock::time_point deadline);
  void await_release(std::int64_t held_before, int idle_looks);
  void await_disconnections(std::int64_t looks_left);

  Loop& loop_;
  Dispatcher& dispatcher_;
  RunningGames& games_;
  RunningGuests& guests_;
  Metrics& metrics_;
  std::chrono::seconds patience_;
  Servers servers_;
  Phase phase_ = Phase::serving;
  bool is_hurried_ = false;
  bool has_seen_download_ = false;
  std::chrono::steady_clock::time_point deadline_;
  std::chrono::steady_clock::time_point next_reminder_;
  Timer timer_;
};

}  // namespace gloam::daemon

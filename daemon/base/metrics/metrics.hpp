#pragma once

#include <array>
#include <string>

#include "daemon/base/metrics/event_counts.hpp"
#include "daemon/base/metrics/saturation.hpp"

namespace gloam::daemon {

enum class Health { ok, draining, stuck, database_unreachable };

/// A node's own measurements. Any thread may use them. See docs/reference/monitoring.md.
class Metrics {
 public:
  Health health() const;
  bool is_database_up() const { return !has_database_failed && database_sign.is_recent(); }

  /// This is set before the server is ready, and never changes afterwards.
  std::string ruleset;
  const std::chrono::system_clock::time_point started_at = std::chrono::system_clock::now();

  std::atomic<bool> is_draining = false;
  LastSignOfLife loop_sign;
  LastSignOfLife database_sign;
  std::atomic<bool> has_database_failed = false;

  Meter ssh_connections;
  Meter telnet_connections;
  Meter browser_terminals;
  Meter players;
  Meter waiting_players;
  /// An `Overload::Level`.
  Meter overload;
  Meter terminal_watchers;
  Meter browser_watchers;
  Meter terminal_viewers;
  Meter site_viewers;
  Meter games_held;
  Meter guest_games;

  Meter keys;
  Histogram key_to_screen;
  Histogram commit_time;
  Histogram commit_games{{1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024}};
  Meter commit_failures;
  Histogram loop_lag;

  /// One counter for each class of status, from 1xx to 5xx.
  std::array<Meter, 5> web_requests;
  Meter web_answers_under_way;

  /// These three describe the whole database, as this node last saw it.
  Meter verification_queue;
  Meter last_backup_at;
  Meter has_backup_failed;

  EventCounts events;
  Saturation saturation;
};

/// Returns the metrics in Prometheus' text format, version 0.0.4.
std::string metrics_text(const Metrics& metrics);

}  // namespace gloam::daemon

#pragma once

#include <cstdint>

namespace gloam::daemon {

/// Each is the setting `limits.NAME`. docs/reference/settings.md describes them.
struct Limits {
  std::int64_t handshake_seconds = 60;
  std::int64_t idle_seconds = 1800;
  std::int64_t connections = 4096;
  std::int64_t connections_per_address = 20;
  std::int64_t logins_per_minute = 10;
  std::int64_t registrations_per_hour = 5;
  std::int64_t game_starts_per_hour = 60;
  std::int64_t messages_per_minute = 12;
  std::int64_t keys_per_second = 1000;
  std::int64_t terminal_columns = 500;
  std::int64_t terminal_rows = 200;
  std::int64_t viewers = 256;
  std::int64_t storage_mib = 256;
  /// This is not a setting. The site fills it in from a setting of its own.
  std::int64_t exports = 4;
  bool spare_loopback = false;
};

}  // namespace gloam::daemon

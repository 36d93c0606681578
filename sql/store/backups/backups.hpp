#pragma once

#include <string>

#include "sql/connection/connection.hpp"

namespace gloam::sql {

struct BackupAttempt {
  bool is_scheduled = false;
  std::int64_t bytes = 0;
  /// Empty for a success.
  std::string failure;
};

/// Keeps the last 100 successes and failures. Does nothing in a database that has no table for it.
void record_backup(Connection& database, const BackupAttempt& attempt);

/// Whether the last scheduled success is that old, or older than one of the server's keys, and no
/// scheduled attempt failed just now.
bool is_backup_due(Connection& database, std::int64_t every_hours);

/// Whether this connection is the one that may make a scheduled backup, until it is closed.
bool try_to_take_backup_turn(Connection& database);

}  // namespace gloam::sql

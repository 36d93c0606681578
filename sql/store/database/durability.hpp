#pragma once

#include <string>
#include <vector>

#include "sql/connection/connection.hpp"

namespace gloam::sql {

/// What decides whether a commit on this connection can be lost.
struct Durability {
  bool fsync = true;
  bool full_page_writes = true;
  std::string synchronous_commit = "on";
  /// Whether `synchronous_standby_names` is set.
  bool awaits_standby = false;
  /// The number of standbys that are connected.
  std::int64_t standbys = 0;
  /// The standbys that no commit waits for. Only a user with `pg_read_all_stats` can tell.
  std::int64_t asynchronous_standbys = 0;
  /// Whether the URL names other servers that the connection could fail over to.
  bool has_other_hosts = false;
};

Durability durability_of(Connection& database);

/// Whether a standby that takes over has every commit.
bool survives_failover(const Durability& durability);

/// Each warning is one line, which ends with the remedy.
std::vector<std::string> warnings_of(const Durability& durability);

}  // namespace gloam::sql

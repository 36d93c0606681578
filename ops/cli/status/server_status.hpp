#pragma once

#include <optional>

#include "ops/cli/settings/settings.hpp"
#include "sql/store/checks/status.hpp"
#include "sql/store/nodes/node_reports.hpp"

namespace gloam::ops {

/// All the servers of one database, as `gloam status` shows them.
struct ServerStatus {
  /// Why the database could not be read. Empty if it could.
  std::string database_failure;
  sql::DatabaseFacts database;
  std::vector<sql::NodeReport> nodes;
  /// The ruleset that new games begin under. A node reports the one that it started with.
  std::string ruleset;
  bool is_ruleset_retired = false;
  sql::GameCounts games;
  sql::BackgroundWork background_work;
  /// This is known only for the private cluster.
  std::optional<std::int64_t> free_bytes;
  /// Each problem is a clause. Empty if all is well.
  std::vector<std::string> problems;
};

std::vector<std::string> problems_in(const ServerStatus& status, const Settings& settings);

std::string status_text(const ServerStatus& status);
std::string status_json(const ServerStatus& status);

/// Such as `3 h`, `1.5 GiB` and `2026-01-31 18:00:00 UTC`.
std::string span_in_words(std::int64_t seconds);
std::string size_in_words(std::int64_t bytes);
std::string moment_in_words(std::int64_t unix_seconds);

}  // namespace gloam::ops

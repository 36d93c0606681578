#pragma once

#include <optional>
#include <string>
#include <vector>

#include "daemon/engines/host/engine.hpp"
#include "sql/connection/connection.hpp"

namespace gloam::daemon {

struct RepairReport {
  /// How many were replayed.
  std::int64_t games = 0;
  /// The first few, each with its game. The check stops soon after the first.
  std::vector<std::string> differences;
  /// Games that the old engine cannot replay, and the repair can.
  std::int64_t mended = 0;
  /// Those of them that were rejected.
  std::vector<std::int64_t> wrongly_rejected;
  /// Games that bring both engines down.
  std::int64_t still_failing = 0;
};

/// Replays every stored game of the repair's ruleset under both engines, on all cores. Where the
/// old one is missing or fails, the stored checkpoints, result and dump are the measure.
RepairReport check_repair(sql::Connection& database, const Sandbox& sandbox,
                          const std::optional<Engine>& old, const Engine& repair);

}  // namespace gloam::daemon

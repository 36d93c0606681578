#pragma once

#include <optional>
#include <string>
#include <vector>

#include "daemon/engines/host/engine.hpp"
#include "sql/connection/connection.hpp"

namespace gloam::daemon {

struct RepairReport {
  /// How many games were replayed.
  std::int64_t games = 0;
  /// The first few differences, each with its game. The check stops soon after the first.
  std::vector<std::string> differences;
  /// Games that the old engine cannot replay, and the repair can.
  std::int64_t mended = 0;
  /// The mended games that had been rejected.
  std::vector<std::int64_t> wrongly_rejected;
  /// Games that crash or hang both engines.
  std::int64_t still_failing = 0;
};

/// Replays every stored game of the repair's ruleset under both engines, on all cores. If the old
/// engine is missing or fails, the repair is compared with the stored checkpoints, result and dump.
RepairReport check_repair(sql::Connection& database, const Sandbox& sandbox,
                          const std::optional<Engine>& old, const Engine& repair);

}  // namespace gloam::daemon

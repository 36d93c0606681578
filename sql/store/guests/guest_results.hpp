#pragma once

#include <optional>
#include <span>
#include <string>

#include "sql/connection/connection.hpp"

namespace gloam::sql {

/// What a guest game said of an ended game. Its texts are printable ASCII.
struct GuestResult {
  std::string player;
  std::string version;
  std::string character;
  std::string place;
  std::string fate;
  std::int64_t score = 0;
  std::int64_t turns = 0;
  bool is_win = false;
  /// Not in wizard or explore mode.
  bool is_scored = true;
  /// Unix times.
  std::int64_t started_at = 0;
  std::int64_t ended_at = 0;
};

struct ReportedLine {
  /// With its line feed.
  std::string line;
  GuestResult result;
  std::optional<std::int64_t> account_id;
  std::optional<std::string> dump;
};

/// Appends to the game's log those that it lacks, and returns how many. It must be in a
/// transaction, and holds up others' appends until that ends.
std::int64_t add_guest_results(Connection& database, const std::string& game,
                               std::span<const ReportedLine> lines);

}  // namespace gloam::sql

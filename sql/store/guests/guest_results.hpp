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
  /// False for a game in wizard or explore mode.
  bool is_scored = true;
  /// These are Unix times.
  std::int64_t started_at = 0;
  std::int64_t ended_at = 0;
};

struct ReportedLine {
  /// The line includes its line feed.
  std::string line;
  GuestResult result;
  std::optional<std::int64_t> account_id;
  std::optional<std::string> dump;
  /// The recorded game that gave the line, or 0.
  std::int64_t game_id = 0;
};

/// Appends the lines that the game's log lacks, and returns how many. Call it in a transaction.
/// Other appends wait until that ends.
std::int64_t add_guest_results(Connection& database, const std::string& game,
                               std::span<const ReportedLine> lines);

}  // namespace gloam::sql

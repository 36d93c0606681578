#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sql/store/database/paging.hpp"
#include "sql/store/guests/guest_results.hpp"

namespace gloam::sql {

struct ListedResult : GuestResult {
  std::int64_t id = 0;
  std::string game;
  std::string title;
  /// 0 if the player has no account.
  std::int64_t account_id = 0;
  bool has_dump = false;
  /// 0 unless the game was recorded.
  std::int64_t game_id = 0;
  /// Whether that game is ranked and verified.
  bool is_verified = false;
};

using ListedResults = Paged<ListedResult>;

/// Returns only scored results, best first.
ListedResults best_guest_results(Connection& database, const std::string& game, const Slice& slice);
ListedResults latest_guest_results(Connection& database, const std::string& game,
                                   const Slice& slice);
/// Returns the latest first. An empty `game` means all games.
ListedResults guest_results_of(Connection& database, std::int64_t account_id,
                               const std::string& game, const Slice& slice);

std::optional<ListedResult> find_guest_result(Connection& database, std::int64_t id);
/// Returns the bytes that the game wrote, which are untrusted.
std::string guest_dump(Connection& database, std::int64_t result_id);

}  // namespace gloam::sql

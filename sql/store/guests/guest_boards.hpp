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
};

using ListedResults = Paged<ListedResult>;

/// The scored ones.
ListedResults best_guest_results(Connection& database, const std::string& game, const Slice& slice);
ListedResults latest_guest_results(Connection& database, const std::string& game,
                                   const Slice& slice);
/// Latest first, of one game or with no name of all.
ListedResults guest_results_of(Connection& database, std::int64_t account_id,
                               const std::string& game, const Slice& slice);

std::optional<ListedResult> find_guest_result(Connection& database, std::int64_t id);
/// The game's own bytes, which may be anything.
std::string guest_dump(Connection& database, std::int64_t result_id);

}  // namespace gloam::sql

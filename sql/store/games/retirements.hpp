#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sql/connection/connection.hpp"

namespace gloam::sql {

bool is_retired(Connection& database, const std::string& ruleset);

// Call these two with the rulesets locked. Each returns false if there was nothing to change.
bool begin_retirement(Connection& database, const std::string& ruleset, const std::string& reason);
bool end_retirement(Connection& database, const std::string& ruleset);

/// Takes the rank from a retired ruleset's games, or gives it back to a reinstated one's, and
/// returns how many changed. It commits a few at a time, so that no verdict waits for long.
std::int64_t apply_retirement_to_ranks(Connection& database, const std::string& ruleset);

/// Returns the players who are now in a game of this ruleset that would be ranked.
std::vector<std::string> ranked_players_under(Connection& database, const std::string& ruleset);

struct Retirement {
  /// The reason may be empty.
  std::string reason;
  /// This is a Unix time.
  std::int64_t retired_at = 0;
};
/// Returns the retirement that took the game's rank, or during which the game began.
std::optional<Retirement> retirement_of_game(Connection& database, std::int64_t game_id);

}  // namespace gloam::sql

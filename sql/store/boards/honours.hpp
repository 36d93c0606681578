#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "sql/store/accounts/accounts.hpp"

namespace gloam::sql {

/// What a player has to show for their verified ranked games of one engine's modes.
struct Honours {
  /// The first game that earned each achievement.
  std::map<std::string, std::int64_t> achievements;
  /// The first win for each background and people, in the mode that was asked for.
  std::map<std::pair<std::string, std::string>, std::int64_t> wins;
};

Honours honours_of(Connection& database, const Account& account,
                   const std::vector<std::string>& modes, const std::string& mode_of_wins);

}  // namespace gloam::sql

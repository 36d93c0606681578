#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "sql/store/accounts/accounts.hpp"

namespace gloam::sql {

// What the community's bots read besides the feeds. docs/reference/feeds.md describes it.

struct Whereis {
  std::string game;
  std::string player;
  /// When the game began, as a Unix time.
  std::int64_t started_at = 0;
  /// The contents of the player's whereis file.
  std::string line;
};

/// Returns the recorded guest games that anybody may watch now.
std::vector<Whereis> whereis_files(Connection& database);

struct DumpName {
  std::int64_t result_id = 0;
  std::string game;
  std::string player;
  /// These are Unix times.
  std::int64_t started_at = 0;
  std::int64_t ended_at = 0;
};

/// Returns guest games' results that have a dump, in the order of their ids.
std::vector<DumpName> dumps_after(Connection& database, std::int64_t result_id, int most);

/// Returns the result that began, or else ended, at that time and has a dump, or 0. A player who
/// has no account is known by the name in the line.
std::int64_t guest_result_at(Connection& database, const DumpName& name,
                             const std::optional<Account>& account);

/// Returns the account's ended game that began at that Unix time, or 0.
std::int64_t game_begun_at(Connection& database, const Account& account, std::int64_t time);

/// The number changes whenever a copy of the feeds or the dumps may have to be made afresh.
std::int64_t revision_of_feeds(Connection& database);

}  // namespace gloam::sql

#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sql/connection/connection.hpp"

namespace gloam::sql {

/// A game that some node hosts, or once did.
struct GuestGame {
  std::string name;
  std::string title;
  /// Empty if the game reports no results.
  std::string results_format;
  bool has_options = false;
};

/// Adds the game, or updates its description.
void announce_guest_game(Connection& database, const GuestGame& game,
                         const std::string& default_options);
/// Returns the games sorted by name.
std::vector<GuestGame> guest_games(Connection& database);
bool has_guest_games(Connection& database);
/// Returns the games for which the account has options of its own, sorted by name.
std::vector<GuestGame> guest_games_with_options_of(Connection& database, std::int64_t account_id);
/// Ignores letter case.
std::optional<GuestGame> find_guest_game(Connection& database, const std::string& name);

struct GuestOptions {
  std::string contents;
  /// If this is false, the contents are the game's defaults.
  bool is_own = false;
};

inline constexpr std::size_t most_guest_options_bytes = 1024 * 1024;

GuestOptions guest_options_of(Connection& database, std::int64_t account_id,
                              const std::string& game);
void save_guest_options(Connection& database, std::int64_t account_id, const std::string& game,
                        const std::string& contents);
void forget_guest_options(Connection& database, std::int64_t account_id, const std::string& game);

}  // namespace gloam::sql

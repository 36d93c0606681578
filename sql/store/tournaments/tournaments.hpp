#pragma once

#include <optional>
#include <vector>

#include "game/protocol/wire/crypto.hpp"
#include "sql/store/games/game_lists.hpp"

namespace gloam::sql {

/// What anyone may know of a tournament. The ledger decides, and this is its index.
struct TournamentRow {
  std::int64_t id = 0;
  /// The name has only lower-case letters, digits and hyphens.
  std::string name;
  /// The rules, as in the ledger's latest `rules` entry.
  std::string rules_text;
  /// The phase is upcoming, running, closing (its games are being ended) or closed.
  std::string phase;
  std::string organiser;
  /// Empty unless the seed is shared.
  std::string secret_commitment;
  /// The secret in hexadecimal. Empty until the tournament has closed.
  std::string revealed_secret;
  /// When play was stopped, or 0.
  std::int64_t stopped_at = 0;
  std::int64_t entrants = 0;
};

/// Ignores letter case.
std::optional<TournamentRow> find_tournament(Connection& database, const std::string& name);
/// Returns them in the order in which they end.
std::vector<TournamentRow> unclosed_tournaments(Connection& database, int most);
/// Returns the latest first, starting after the id `after`, or from the top for 0.
std::vector<TournamentRow> closed_tournaments(Connection& database, std::int64_t after, int most);

/// Returns JSON that is at most a few seconds old, or an empty string before there is any.
std::string stored_standings(Connection& database, const TournamentRow& tournament);

/// Returns the newest first, after the id `after` or from the top for 0. No player means all.
GameList tournament_games(Connection& database, const TournamentRow& tournament,
                          const std::string& player, std::int64_t after, int most);

}  // namespace gloam::sql

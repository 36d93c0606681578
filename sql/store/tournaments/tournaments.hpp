#pragma once

#include <optional>
#include <vector>

#include "game/protocol/wire/crypto.hpp"
#include "sql/store/games/game_lists.hpp"

namespace gloam::sql {

/// What anyone may know of a tournament. The ledger decides, and this is its index.
struct TournamentRow {
  std::int64_t id = 0;
  /// Lower-case letters, digits and hyphens.
  std::string name;
  /// As the ledger's latest `rules` entry has it.
  std::string rules_text;
  /// upcoming, running, closing (play is over, and its games are being ended) or closed.
  std::string phase;
  std::string organiser;
  /// Empty unless the seed is shared.
  std::string secret_commitment;
  /// In hexadecimal. Empty until it has closed.
  std::string revealed_secret;
  /// When play was stopped, or 0.
  std::int64_t stopped_at = 0;
  std::int64_t entrants = 0;
};

/// Without regard to letter case.
std::optional<TournamentRow> find_tournament(Connection& database, const std::string& name);
/// Those that have not closed, soonest to end first.
std::vector<TournamentRow> unclosed_tournaments(Connection& database, int most);
/// Latest first, from the one after this id, or from the top for 0.
std::vector<TournamentRow> closed_tournaments(Connection& database, std::int64_t after, int most);

/// At most a few seconds old. Empty before there are any.
std::string stored_standings(Connection& database, const TournamentRow& tournament);

/// Newest first, from the one after this id, or from the top for 0. An empty player means all.
GameList tournament_games(Connection& database, const TournamentRow& tournament,
                          const std::string& player, std::int64_t after, int most);

}  // namespace gloam::sql

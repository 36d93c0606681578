#pragma once

#include "daemon/tournaments/state/tournament_state.hpp"
#include "sql/store/games/stories.hpp"

namespace gloam::daemon {

/// What replaying a game has shown.
struct VerifiedGame {
  protocol::Fields result;
  std::int64_t play_seconds = 0;
  std::vector<sql::Milestone> milestones;
};

struct Placing {
  /// Tied players share a rank. It is 0 for a player with no game that counts.
  std::int64_t rank = 0;
  std::string player;
  std::string clan;
  /// Points, turns or wins in a row, as the scoring has it.
  std::int64_t value = 0;
  std::int64_t games = 0;
  std::int64_t wins = 0;
  std::vector<std::int64_t> counted_games;
  std::string disqualification;
  bool operator==(const Placing&) const = default;
};

struct ClanPlacing {
  std::int64_t rank = 0;
  std::string clan;
  std::int64_t value = 0;
  std::vector<std::string> members;
  bool operator==(const ClanPlacing&) const = default;
};

struct TrophyHolder {
  std::string trophy;
  std::string player;
  std::int64_t game_id = 0;
  bool operator==(const TrophyHolder&) const = default;
};

struct Standings {
  /// What a value is: "points", "turns", "wins" or "wins in a row".
  std::string unit;
  /// The unit of a clan's value.
  std::string clan_unit;
  /// Every entrant, best first.
  std::vector<Placing> players;
  std::vector<ClanPlacing> clans;
  /// This is empty while a shared seed is secret, since trophies would reveal the dungeon.
  std::vector<TrophyHolder> trophies;
  bool operator==(const Standings&) const = default;
};

/// `games` has the verified games by id. This is a pure function, so that the audit can repeat it.
Standings compute_standings(const TournamentState& state,
                            const std::map<std::int64_t, VerifiedGame>& games);

/// The same standings always give the same bytes, whose digest the ledger holds.
std::string standings_json(const Standings& standings);
/// Throws FormatError.
Standings standings_from_json(std::string_view json);

}  // namespace gloam::daemon

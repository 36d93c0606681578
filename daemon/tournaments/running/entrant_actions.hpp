#pragma once

#include <set>

#include "daemon/engines/archive/engine_archive.hpp"
#include "daemon/tournaments/state/standings.hpp"
#include "sql/store/tournaments/tournaments.hpp"

namespace gloam::daemon {

// What entrants can see and do. Call these functions from a worker. They throw Refusal.

struct Tournament {
  /// Whether its organiser closed it before its end.
  bool was_cut_short() const { return row.stopped_at != 0 && row.stopped_at < rules.end; }

  sql::TournamentRow row;
  Rules rules;
};

Tournament with_rules(sql::TournamentRow row);
Tournament existing_tournament(sql::Connection& database, const std::string& name);
/// Those who have been renamed have their present names in these.
Standings standings_of(sql::Connection& database, const Tournament& tournament);

/// Returns the name under which the account takes part. After a rename, that stays the one that the
/// tournament's entries or rules have.
std::string entrant_name(sql::Connection& database, const TournamentState& state,
                         const sql::Account& account);

/// Returns the clan's members by their present names, with its captain first.
std::vector<std::string> present_members(sql::Connection& database, const TournamentState& state,
                                         const std::string& clan);

struct Participation {
  bool has_unfinished_game() const { return !unfinished_modes.empty(); }

  /// See `entrant_name`.
  std::string name;
  /// Empty until they have joined.
  std::optional<Entrant> entrant;
  std::int64_t attempts_used = 0;
  /// The modes in which they have an unfinished game.
  std::set<std::string> unfinished_modes;
  /// The present names in their clan, with its captain first.
  std::vector<std::string> clan_members;
  /// The clans that have invited them.
  std::vector<std::string> invitations;
  /// The account is too new for one of the server's challenges. It plays an ordinary game instead,
  /// since in the shared dungeon it could scout for an older one.
  bool is_outside_standings = false;
};

inline constexpr const char* outside_standings_notice =
    "Your account is too new for the standings, so you get another dungeon.";

Participation participation_of(sql::Connection& database, const Tournament& tournament,
                               const sql::Account& account);

/// A field that is not set stays as it was. An empty clan name leaves the clan.
struct Joining {
  std::optional<std::string> word;
  std::optional<std::string> clan;
};

/// Joins, or changes one's word or clan. Returns a sentence for the entrant. Playing joins too.
std::string join_tournament(sql::Connection& database, const sql::Account& account,
                            const std::string& name, const Joining& joining);

}  // namespace gloam::daemon

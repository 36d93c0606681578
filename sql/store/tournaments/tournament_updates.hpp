#pragma once

#include <map>

#include "sql/store/games/leases.hpp"
#include "sql/store/games/stories.hpp"
#include "sql/store/tournaments/tournaments.hpp"

namespace gloam::sql {

/// No account can have this name.
inline constexpr const char* challenge_organiser = "(server)";

/// What queries need of a tournament's rules.
struct TournamentTerms {
  std::string name;
  std::string rules_text;
  std::int64_t starts_at = 0;
  std::int64_t ends_at = 0;
  std::vector<std::string> commentators;
  std::optional<std::int64_t> screen_delay_seconds;
};

struct SharedSecret {
  protocol::Bytes32 secret{};
  std::string commitment;
};

/// Returns false if the name is taken.
bool add_tournament(Connection& database, const TournamentTerms& terms,
                    const std::string& organiser, const std::optional<SharedSecret>& shared);
void save_terms(Connection& database, const TournamentTerms& terms);

/// The lock lasts until the transaction ends. Games go on starting and ending meanwhile.
void lock_tournament(Connection& database, const std::string& name);

/// Use the secret only to make the world key and to reveal it at the close.
protocol::Bytes32 secret_of(Connection& database, const TournamentRow& tournament);

/// These steps go with the ledger's entries `open`, `close` and `reveal`, in that order.
enum class TournamentStep { opened, stopped, closed };
void mark_tournament_step(Connection& database, const TournamentRow& tournament,
                          TournamentStep passage);

/// Returns the tournaments that are due to open, stop or close, or whose standings are stale.
std::vector<std::string> tournaments_needing_update(Connection& database);

/// Call this before reading the data from which the standings are computed.
std::string edition_of(Connection& database, const TournamentRow& tournament);
void save_standings(Connection& database, const TournamentRow& tournament,
                    const std::string& edition, const std::string& json, std::int64_t entrants);

struct VerifiedResult {
  protocol::Fields result;
  std::int64_t play_seconds = 0;
  std::vector<Milestone> milestones;
};

/// Returns the results by game id, including those of withheld and struck games.
std::map<std::int64_t, VerifiedResult> verified_results(Connection& database,
                                                        const TournamentRow& tournament,
                                                        bool wants_milestones);

/// A tournament's games that have no verdict: the ids of the unfinished, and the count of all.
struct OpenGames {
  std::vector<std::int64_t> unfinished;
  std::int64_t count = 0;
};

OpenGames open_games_of(Connection& database, const TournamentRow& tournament);

/// Takes an unfinished game from whoever holds it, and commits a forced end to its log.
/// Empty if it has ended.
std::optional<HeldGame> call_off_game(Connection& database, std::int64_t game_id,
                                      const std::string& reason);

std::int64_t creation_time_of(Connection& database, const Account& account);

std::int64_t count_joinings(Connection& database, const TournamentRow& tournament,
                            const Account& account);

/// Whether the account has disqualified an entrant of the tournament, or struck one of its games.
bool has_ruled_in(Connection& database, const TournamentRow& tournament, const Account& account);

}  // namespace gloam::sql

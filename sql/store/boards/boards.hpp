#pragma once

#include <array>

#include "sql/store/database/paging.hpp"
#include "sql/store/games/game_lists.hpp"

namespace gloam::sql {

/// A connection that is set up for lists and searches. No statement on it may take long.
Connection browsing_connection(const std::string& url);

/// Selects which verified, ranked games count. An empty text or a time of 0 matches any.
struct BoardFilter {
  std::string mode;
  std::string background;
  std::string people;
  /// A declared version, which groups rulesets, or one ruleset's name.
  std::string ruleset;
  /// The game must have ended at or after `since`, and before `until`. Both are Unix times.
  std::int64_t since = 0;
  std::int64_t until = 0;
  bool is_for_bots = false;
};

/// The rankings by turns and by time list only wins.
enum class Ranking { score, turns, time };

Paged<GameSummary> leaderboard(Connection& database, Ranking ranking, const BoardFilter& filter,
                               const Slice& slice);

/// Wins in a row, among one player's ranked games of one mode.
struct Streak {
  std::string player;
  std::string mode;
  std::int64_t length = 0;
  std::int64_t first_game = 0;
  std::int64_t last_game = 0;
  /// When the last win ended.
  std::int64_t ended_at = 0;
  /// True if no later game has broken the streak.
  bool is_running = false;
};

/// Returns streaks of two wins or more, longest first. A streak matches a background, people or
/// ruleset if all its games do, and a period if its last win does.
Paged<Streak> longest_streaks(Connection& database, const BoardFilter& filter, const Slice& slice);

/// The values that the boards' games have, sorted, for a form to offer.
struct BoardChoices {
  std::vector<std::string> modes;
  std::vector<std::string> backgrounds;
  std::vector<std::string> peoples;
  std::vector<std::string> versions;
  std::vector<std::string> places;
  std::vector<std::string> killers;
};

BoardChoices board_choices(Connection& database, const std::string& mode = "");

/// Verified games with this outcome, such as "won" or "died", latest first. Bots' games and
/// unranked ones are left out.
GameList latest_with_outcome(Connection& database, const std::string& outcome, int most);

struct Board {
  /// Empty for every mode.
  std::string mode;
  /// Only games that ended in the last so many days, or 0 for all time.
  int days = 0;
  bool is_for_bots = false;
  /// One of `board_orders`.
  std::string by = "score";
};

inline constexpr std::array board_orders{"score", "turns", "time", "streak"};

/// Verified ranked games, best first. A streak is given as its last game, with the fact `streak`.
GameList top_scores(Connection& database, int most, const Board& board = {});

/// Returns a killer, place, background or people as games record it, whatever case or article it
/// was typed with. What no ranked game has only loses its article.
std::string as_recorded(Connection& database, const std::string& facet, const std::string& typed);

}  // namespace gloam::sql

#pragma once

#include <optional>
#include <string>
#include <vector>

#include "game/protocol/log/setup.hpp"
#include "sql/store/accounts/accounts.hpp"
#include "sql/store/games/live_id.hpp"

namespace gloam::sql {

inline constexpr const char* practice_slot = "practice";
/// The tournament's name follows it.
inline constexpr std::string_view tournament_slot = "tournament:";

/// What anyone may know of a game. It never holds a seed.
struct GameSummary {
  std::int64_t id = 0;
  std::string player;
  bool by_bot = false;
  bool refuses_watchers = false;
  std::string mode;
  /// The mode's name, `practice_slot` or a `tournament_slot`.
  std::string slot;
  bool ranked = false;
  std::string ruleset;
  std::string version;
  std::string engine_hash;
  std::string source_commit;
  protocol::Commitments commitments;
  /// live, saved or ended. A private game is `saved` to all but its player.
  std::string state;
  /// Whether the seed, and whatever holds it, may be given out.
  bool revealed = false;
  /// It shares a seed that is still secret, so its screens, dump and milestones are not public.
  bool is_withheld = false;
  /// It was unfinished in a backup that was restored, so keys may have been taken back.
  bool was_restored = false;
  /// Unix times. `ended_at` is 0 until then.
  std::int64_t started_at = 0;
  std::int64_t ended_at = 0;
  /// Real time at the keyboard, by the log's clock. 0 until the game has ended.
  std::int64_t play_seconds = 0;
  /// The claimed result of an ended game, or else its latest status.
  protocol::Fields facts;
  /// pending, verified or rejected.
  std::string verdict;
  std::string verdict_reason;

  /// Empty if it is in none.
  std::string tournament() const {
    return slot.starts_with(tournament_slot) ? slot.substr(tournament_slot.size()) : "";
  }
  /// The list of live games also has the sittings of guest games.
  LiveId live_id() const { return LiveId::from_signed(id); }
  bool has_ended() const { return state == "ended"; }
  /// Only its player may know how it stands, or whether it is being played.
  bool is_private() const { return refuses_watchers && !has_ended(); }
};

using GameList = std::vector<GameSummary>;

std::optional<GameSummary> find_game(Connection& database, std::int64_t id);
/// Those that exist, in the order of the ids.
GameList find_games(Connection& database, const std::vector<std::int64_t>& ids);

/// Verified deaths and wins, latest first.
GameList latest_fates(Connection& database, int most);
/// Without the private ones.
GameList live_games(Connection& database);

/// These are newest first.
GameList recent_games(Connection& database, int most);
GameList games_of(Connection& database, const Account& account, int most);
GameList unfinished_games_of(Connection& database, const Account& account);
/// The same as their player may know them, private or not.
GameList own_unfinished_games(Connection& database, const Account& account);

/// For going through all of them, a page at a time.
std::vector<std::int64_t> ended_game_ids(Connection& database, std::int64_t after, int most);

/// Counts of an account's ranked games, and its best verified score.
struct PlayerRecord {
  std::int64_t started = 0;
  std::int64_t won = 0;
  std::int64_t died = 0;
  std::int64_t given_up = 0;
  std::int64_t best_score = 0;
};

PlayerRecord record_of(Connection& database, const Account& account);

/// Of any kind, in the last hour.
std::int64_t count_recent_starts(Connection& database, const Account& account);

}  // namespace gloam::sql

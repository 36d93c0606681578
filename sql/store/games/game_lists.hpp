#pragma once

#include <optional>
#include <string>
#include <vector>

#include "game/protocol/log/setup.hpp"
#include "sql/store/accounts/accounts.hpp"
#include "sql/store/games/live_id.hpp"

namespace gloam::sql {

inline constexpr const char* practice_slot = "practice";
/// The prefix of the slot of a party's game, outside a tournament.
inline constexpr std::string_view party_slot = "party:";
/// The prefix of a tournament game's slot.
inline constexpr std::string_view tournament_slot = "tournament:";

/// Give a mode only if the tournament has several, in each of which a player may have a game.
inline std::string slot_in_tournament(const std::string& tournament, const std::string& mode) {
  return std::string(tournament_slot) + tournament + (mode.empty() ? "" : ':' + mode);
}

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
  /// The state is live, saved or ended. A private game is `saved` to all but its player.
  std::string state;
  /// Whether the seed, and whatever holds it, may be given out.
  bool revealed = false;
  /// The game shares a seed that is still secret, so its screens, dump and milestones are hidden.
  bool is_withheld = false;
  /// The game was unfinished in a backup that was restored, so it may have lost keys.
  bool was_restored = false;
  /// These are Unix times. `ended_at` is 0 until the game has ended.
  std::int64_t started_at = 0;
  std::int64_t ended_at = 0;
  /// Real time at the keyboard, by the log's clock. 0 until the game has ended.
  std::int64_t play_seconds = 0;
  /// The claimed result of an ended game, or else its latest status.
  protocol::Fields facts;
  /// The verdict is pending, verified, rejected, struck or, for a guest game, reported.
  std::string verdict;
  std::string verdict_reason;
  /// A party's names, in the order of their seats. The first is `player`. Empty for a lone player.
  std::vector<std::string> members;

  /// Returns the player's name, or the party's names joined by the separator.
  std::string players(std::string_view separator) const;
  bool is_played_by(const std::string& name) const;

  /// Returns the tournament's name, or an empty string if the game is in none.
  std::string tournament() const {
    const std::string rest =
        slot.starts_with(tournament_slot) ? slot.substr(tournament_slot.size()) : "";
    return rest.substr(0, rest.find(':'));
  }
  /// In the list of live games, a summary may stand for a guest game's sitting.
  LiveId live_id() const { return LiveId::from_signed(id); }
  bool is_practice() const {
    return slot == practice_slot || (slot.starts_with(party_slot) && slot.ends_with(practice_slot));
  }
  bool has_ended() const { return state == "ended"; }

  /// Its replay and its dump are then no longer served.
  bool is_of_erased_player() const { return has_ended() && !is_withheld && !revealed; }

  /// Returns the title of a guest game, and the mode of any other.
  const std::string& title() const { return facts.has("guest") ? version : mode; }
  /// Only the player of a private game may know how it stands, or whether it is being played.
  bool is_private() const { return refuses_watchers && !has_ended(); }
};

using GameList = std::vector<GameSummary>;

std::optional<GameSummary> find_game(Connection& database, std::int64_t id);
/// Returns the games that exist, in the order of `ids`.
GameList find_games(Connection& database, const std::vector<std::int64_t>& ids);

/// Returns only verified games, latest first.
GameList latest_wins_and_deaths(Connection& database, int most);
/// Returns a recent win, or else a long recent game, to show while nobody is playing. The choice
/// changes every hour.
std::optional<GameSummary> featured_game(Connection& database);

/// Private games are left out.
GameList live_games(Connection& database);

/// These three return the newest first.
GameList recent_games(Connection& database, int most);
GameList games_of(Connection& database, const Account& account, int most);
GameList unfinished_games_of(Connection& database, const Account& account);
/// Like `unfinished_games_of`, but as the player sees them, with nothing hidden for privacy.
GameList own_unfinished_games(Connection& database, const Account& account);

/// Returns one page of the ids of all ended games.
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

/// Counts the games, ranked or not, that the account began in the last hour.
std::int64_t count_recent_starts(Connection& database, const Account& account);

}  // namespace gloam::sql

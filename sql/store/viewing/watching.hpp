#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "sql/connection/connection.hpp"
#include "sql/store/games/live_id.hpp"

namespace gloam::sql {

/// A live game that anyone may watch.
struct PublicGame {
  LiveId id;
  std::int64_t account_id = 0;
  std::string player;
  std::string mode;
  protocol::Fields status;
  std::int64_t idle_seconds = 0;
  std::int64_t drama = 0;
  /// The tournament that withholds the game and delays its screens, if any. `status` is then empty.
  std::string delayed_by;
  std::chrono::seconds delay{};
};

using PublicGames = std::vector<PublicGame>;

std::int64_t count_public_games(Connection& database);
/// Returns the most dramatic first.
PublicGames public_games(Connection& database, int most, std::int64_t skipped = 0);
/// Returns those of the games that are still public, in the order given, and then the most dramatic
/// others.
PublicGames games_and_rivals(Connection& database, std::span<const LiveId> game_ids,
                             int most_rivals);
/// Returns, for each of the accounts that has a public game, the one that it played last.
PublicGames public_games_of(Connection& database, std::span<const std::int64_t> account_ids);

/// How much of a game's log a reader has: none, or all that earlier calls of `news_after` gave.
struct LogPosition {
  std::int64_t game_id = 0;
  std::uint32_t event_count = 0;
  bool has_ending = false;
};

/// What a visitor may see of a game.
struct PublicAccess {
  bool is_watchable = false;
  /// If there is a delay, no visitor may be shown an event that is younger than it.
  std::optional<std::chrono::seconds> delay;
  bool operator==(const PublicAccess&) const = default;
};

struct LogNews {
  PublicAccess access;
  bool is_live = false;
  bool has_ended = false;
  std::string encoded_events;
};

/// Returns what has been committed after each position, in order, without checking who may see it.
/// It is one statement, so a game that ends meanwhile loses no key, and the access is as new as the
/// events.
std::vector<LogNews> news_after(Connection& database, std::span<const LogPosition> places);

}  // namespace gloam::sql

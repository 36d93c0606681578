#pragma once

#include <chrono>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "sql/connection/connection.hpp"

namespace gloam::sql {

/// A live game that anyone may watch.
struct GameOnShow {
  std::int64_t id = 0;
  std::int64_t account_id = 0;
  std::string player;
  std::string mode;
  protocol::Fields status;
  std::int64_t idle_seconds = 0;
  std::int64_t drama = 0;
  /// The tournament that withholds it and shows its screens late, if any. It has no status then.
  std::string delayed_by;
  std::chrono::seconds delay{};
};

using GamesOnShow = std::vector<GameOnShow>;

std::int64_t count_games_on_show(Connection& database);
/// Most dramatic first.
GamesOnShow games_on_show(Connection& database, int most, std::int64_t skipped = 0);
/// Those of these games that are still on show, in the order given, and after them the most
/// dramatic others.
GamesOnShow games_and_rivals(Connection& database, std::span<const std::int64_t> game_ids,
                             int most_rivals);
/// For each of these accounts that has any, the one that it touched last.
GamesOnShow games_on_show_of(Connection& database, std::span<const std::int64_t> account_ids);

/// How much of a game's log somebody has: none, or all that earlier news gave.
struct LogPlace {
  std::int64_t game_id = 0;
  std::uint32_t event_count = 0;
  bool has_ending = false;
};

struct LogNews {
  /// If not, there is no other news.
  bool is_watchable = false;
  bool is_live = false;
  bool has_ended = false;
  std::string encoded_events;
  /// Nobody may be shown an event that is younger than this.
  std::chrono::seconds delay{};
};

/// What has been committed after each place, in their order. It is one statement, so a game that
/// ends meanwhile loses none of its last keys.
std::vector<LogNews> news_after(Connection& database, std::span<const LogPlace> places);

/// The same whoever may see the games, and with no delay: for a caller that checks each watcher.
std::vector<LogNews> all_news_after(Connection& database, std::span<const LogPlace> places);

}  // namespace gloam::sql

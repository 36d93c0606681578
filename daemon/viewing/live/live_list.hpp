#pragma once

#include <chrono>
#include <map>
#include <string>
#include <vector>

#include "sql/store/games/held_games.hpp"

namespace gloam::daemon {

/// What anybody may know of a game that is being played.
struct LiveRow {
  using Clock = std::chrono::steady_clock;

  explicit LiveRow(const sql::GameInPlay& game);

  std::int64_t idle_seconds() const;

  sql::LiveId id;
  std::string player;
  bool is_withheld;
  /// The title of a guest game, and empty for any other.
  std::string title;
  std::string background;
  std::string place;
  std::int64_t depth;
  std::int64_t turns;
  std::int64_t health;
  std::int64_t max_health;
  std::int64_t danger;
  Clock::time_point moved_at;
  std::size_t watcher_count = 0;
};

/// Scores how interesting a game is to watch at this moment.
std::int64_t drama_of(const LiveRow& game);

/// The live games of all nodes at one moment. All readers share it, so it is sorted only once in
/// each order.
class LiveList {
 public:
  /// Each puts first what a watcher would want first.
  enum class Order { player, character, depth, turn, health, idle, watchers, drama };

  /// If two rows have the same id, the first is kept.
  explicit LiveList(std::vector<LiveRow> games);

  /// Oldest first.
  const std::vector<LiveRow>& games() const { return games_; }
  /// Null if it is not being played.
  const LiveRow* find(sql::LiveId game_id) const;

  const LiveRow& at(Order order, std::size_t place) const;
  /// `game` must be an element of `games()`.
  std::size_t place_of(Order order, const LiveRow& game) const;

 private:
  struct Ranking {
    std::vector<std::size_t> index_by_place;
    std::vector<std::size_t> place_by_index;
  };

  const Ranking& ranking(Order order) const;

  std::vector<LiveRow> games_;
  mutable std::map<Order, Ranking> rankings_;
};

}  // namespace gloam::daemon

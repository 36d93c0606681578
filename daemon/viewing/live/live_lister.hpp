#pragma once

#include <set>

#include "daemon/viewing/live/live_feeds.hpp"
#include "daemon/viewing/live/live_list.hpp"
#include "sql/store/games/game_lists.hpp"

namespace gloam::daemon {

/// Makes the lobby's list of live games. Games at this node are read from their feeds, and the rest
/// from the database once a second.
class LiveLister {
 public:
  LiveLister(const Workers& workers, const LiveFeeds& feeds, std::int64_t node_id);

  std::int64_t node_id() const { return node_id_; }
  std::shared_ptr<const LiveList> list();

  // These bring the games that are played here up to date, since the database lags behind them.
  void update_from_feeds(sql::GameList& games) const;
  void update_from_feeds(std::vector<sql::GameInPlay>& games) const;

 private:
  using Clock = std::chrono::steady_clock;

  struct FromDatabase {
    std::vector<LiveRow> games_elsewhere;
    /// A game at this node is listed only once its player is known to allow watchers.
    std::set<std::string> public_players;
    sql::Crowds crowds;
  };

  std::optional<sql::GameInPlay> played_here(sql::LiveId id) const;
  void ask_database();

  const LiveFeeds& feeds_;
  std::int64_t node_id_;
  FromDatabase known_;
  std::shared_ptr<const LiveList> list_;
  Clock::time_point list_expiry_;
  Poll poll_;
};

}  // namespace gloam::daemon

#pragma once

#include <functional>
#include <optional>

#include "daemon/base/scheduling/poll.hpp"
#include "sql/store/games/live_id.hpp"
#include "web-scoreboard/watch/subscribers.hpp"

namespace gloam::web {

/// Finds which game each watched player is playing in public, with one query for all pages.
class PlayerTracker {
 public:
  /// The callback gets nothing if the player has no public game.
  using OnGame = std::function<void(std::optional<sql::LiveId>)>;

  explicit PlayerTracker(const daemon::Workers& workers);

  /// Calls back twice a second for as long as the result is kept.
  [[nodiscard]] std::shared_ptr<void> track(std::int64_t account_id, OnGame on_game);

 private:
  struct Tracked {
    std::int64_t account_id = 0;
    OnGame on_game;
  };

  void find_games();

  Subscribers<Tracked> tracked_;
  daemon::Poll poll_;
};

}  // namespace gloam::web

#pragma once

#include <map>
#include <memory>

#include "daemon/engine_host/engine_archive.hpp"
#include "daemon/limits/gate.hpp"
#include "daemon/scheduling/workers.hpp"
#include "daemon/watching/log_follower.hpp"
#include "daemon/watching/screen_follower.hpp"
#include "web-scoreboard/watch/subscribers.hpp"

namespace gloam::web {

class Broadcast;
class LiveWall;

/// The live games that browsers are watching, each with one viewing engine for all of them.
class Broadcasts {
 public:
  Broadcasts(const daemon::Workers& workers, daemon::EngineArchive& archive, daemon::Gate& gate);
  Broadcasts(const Broadcasts&) = delete;
  Broadcasts& operator=(const Broadcasts&) = delete;
  ~Broadcasts();

  /// It lasts while anybody keeps it. Throws LimitReached if that takes an engine too many.
  std::shared_ptr<Broadcast> tune(const daemon::Requester& requester, std::int64_t game_id,
                                  const std::string& panel = "");

  /// Twice a second, while the result is kept, it tells which of the player's games is on show,
  /// or 0 if none is.
  [[nodiscard]] std::shared_ptr<void> track(std::int64_t account_id,
                                            std::function<void(std::int64_t)> on_game);

  /// Counts a guest among the game's watchers, at every node, while the result is kept.
  [[nodiscard]] std::shared_ptr<void> attend(std::int64_t game_id,
                                             std::shared_ptr<const Broadcast> broadcast);

  LiveWall& wall() { return *wall_; }

 private:
  struct Tracker {
    std::int64_t account_id = 0;
    std::function<void(std::int64_t)> on_game;
  };

  struct Guest {
    std::int64_t game_id = 0;
    std::shared_ptr<const Broadcast> broadcast;
  };

  void find_tracked_games();
  void report_guests();

  daemon::Workers workers_;
  const daemon::Sandbox& sandbox_;
  daemon::Gate& gate_;
  daemon::LogFollower follower_;
  daemon::ScreenFollower screen_follower_;
  std::map<std::pair<std::int64_t, std::string>, std::weak_ptr<Broadcast>> on_air_;
  Subscribers<Tracker> trackers_;
  daemon::Poll poll_;
  Subscribers<Guest> guests_;
  std::int64_t reporter_;
  bool has_reported_guests_ = false;
  daemon::Poll guest_poll_;
  std::unique_ptr<LiveWall> wall_;
};

}  // namespace gloam::web

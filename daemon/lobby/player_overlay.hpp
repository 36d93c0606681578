#pragma once

#include "daemon/lobby/frame/page.hpp"
#include "daemon/viewing/live/live_feeds.hpp"

namespace gloam::daemon {

/// Joins a player to their own game's feed. It draws the watchers, their chat and the server's
/// messages over the game, and detaches from the game when it is destroyed.
class PlayerOverlay : public FeedListener {
 public:
  PlayerOverlay(Session& session, LiveFeeds& feeds, std::shared_ptr<LiveGame> game);
  PlayerOverlay(const PlayerOverlay&) = delete;
  PlayerOverlay& operator=(const PlayerOverlay&) = delete;
  ~PlayerOverlay() override;

  LiveGame& game() const { return *game_; }
  const std::shared_ptr<LiveFeed>& feed() const { return feed_; }

  void tell(const std::string& message);
  void on_feed_changed() override;

 private:
  Session& session_;
  std::shared_ptr<LiveGame> game_;
  std::shared_ptr<LiveFeed> feed_;
  std::string message_;
  Timer message_timer_;
  Timer fade_timer_;
  std::size_t watcher_count_ = 0;
  bool shows_audience_ = false;
  Timer audience_timer_{session_.loop()};
};

}  // namespace gloam::daemon

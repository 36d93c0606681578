#pragma once

#include "daemon/viewing/live/delay_line.hpp"
#include "daemon/viewing/live/log_feed.hpp"

namespace gloam::daemon {

/// A withheld game's feed for watchers who must see it late. It has its own watchers and chat, so
/// nothing said by those who see the game live reaches them.
class DelayedFeed : public LogFeed {
 public:
  /// The live feed must have a log.
  DelayedFeed(const FeedContext& context, std::shared_ptr<LiveFeed> live,
              std::chrono::seconds delay);

  const GameSoFar* log() const override { return &shown_; }
  Presence presence() const override { return presence_; }
  std::optional<std::chrono::seconds> delay() const override { return delay_; }
  std::shared_ptr<LiveFeed> with_delay(std::optional<std::chrono::seconds> delay) override;
  const std::optional<sql::PublicAccess>& public_access() const override {
    return live_->public_access();
  }
  bool is_damaged() const override { return live_->is_damaged(); }

 private:
  void catch_up();

  /// Holding the live feed keeps it alive, so that a player who comes back finds the same one.
  std::shared_ptr<LiveFeed> live_;
  std::chrono::seconds delay_;
  std::size_t read_bytes_ = 0;
  DelayLine line_;
  GameSoFar shown_;
  Presence presence_ = Presence::playing;
  Timer timer_;
};

}  // namespace gloam::daemon

#pragma once

#include "daemon/play/live_game.hpp"
#include "daemon/viewing/live/log_feed.hpp"

namespace gloam::daemon {

/// One of Gloam's own games, with no delay. While its player is at this node it reads their game's
/// log in memory. Otherwise it is given news from the database, and so follows them to any node.
class GameFeed : public LogFeed {
 public:
  /// Call `attach` or `follow` before anything else. `on_following` is called when the feed begins
  /// to need news.
  GameFeed(const FeedContext& context, sql::LiveId id, Task on_following)
      : LogFeed(context, {id, false}), on_following_(std::move(on_following)) {}

  /// The player has come to this node, or come back.
  void attach(std::shared_ptr<LiveGame> game);
  /// The game must have been surveyed.
  void follow(GameSoFar game, Presence presence, const std::optional<sql::PublicAccess>& access);

  /// What to ask the database for. Empty while the feed needs no news.
  std::optional<sql::LogPosition> place() const;
  /// Ignored unless the feed is still at `asked`. Throws FormatError.
  void hear(const sql::LogPosition& asked, const sql::LogNews& news);

  const GameSoFar* log() const override { return game_ ? &game_->so_far() : &followed_; }
  Presence presence() const override;
  std::optional<sql::GameInPlay> played_here() const override;
  std::shared_ptr<LiveFeed> with_delay(std::optional<std::chrono::seconds> delay) override;
  std::shared_ptr<LiveFeed> delayed_feed() const override { return delayed_feed_.lock(); }

 private:
  void on_game_changed();
  void turn_to_a_seat();

  Task on_following_;
  std::shared_ptr<LiveGame> game_;
  /// A party's seats at this node. Any of them can be `game_`.
  std::vector<std::weak_ptr<LiveGame>> seats_;
  // These two count only while there is no `game_`.
  GameSoFar followed_;
  Presence followed_presence_ = Presence::left;
  std::size_t shown_bytes_ = 0;
  std::weak_ptr<LiveFeed> delayed_feed_;
  Lifetime game_lifetime_;
};

Presence presence_in(const sql::LogNews& news);

}  // namespace gloam::daemon

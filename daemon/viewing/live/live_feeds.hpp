#pragma once

#include <map>
#include <memory>
#include <set>
#include <vector>

#include "daemon/base/scheduling/poll.hpp"
#include "daemon/viewing/live/feed_loader.hpp"
#include "daemon/viewing/live/game_feed.hpp"
#include "daemon/viewing/live/screen_feed.hpp"
#include "sql/store/nodes/notices.hpp"

namespace gloam::daemon {

/// The feeds on one loop, of games that are played at any node. The lobby has one set and the site
/// another. A feed lasts while its player or a watcher holds it. One query brings the news of all
/// feeds whose games are elsewhere, and another exchanges the audiences with the other loops.
class LiveFeeds {
 public:
  struct Lanes {
    Lane polls;
    /// The lane for checking whether a watcher may watch.
    Lane checks;
  };

  LiveFeeds(const Workers& workers, EngineArchive& archive, Limiter& limiter,
            const Overload& overload, Lanes lanes);

  // These make the feeds of games that are played at this node.
  std::shared_ptr<LiveFeed> publish(const std::shared_ptr<LiveGame>& game);
  std::shared_ptr<ScreenFeed> publish(sql::LiveId sitting, const std::string& player,
                                      const std::string& title);

  /// Null if the game has no feed here. Watchers get theirs through a `Subscription`.
  std::shared_ptr<LiveFeed> find(sql::LiveId id) const;
  /// Returns the live feeds, without their delayed feeds.
  std::vector<std::shared_ptr<LiveFeed>> all() const;

  /// Throws LimitReached if the game has no feed, and the requester could start no viewer for one.
  void require_room(sql::LiveId id, const Requester& requester) const;
  /// What must be loaded before the game can have a feed. Null if it has one.
  std::shared_ptr<FeedLoader> loader_for(sql::LiveId id);
  /// The game's feed, which is made from what was loaded if there is none. Throws FormatError.
  std::shared_ptr<LiveFeed> open(sql::LiveId id, const std::string& player,
                                 const FeedLoader& loaded);

  /// Rechecks the watchers of that player's games, or of all games if the name is empty.
  void recheck_audiences(std::string_view player) const;
  /// Takes a notice from `send_chat`.
  void hear_chat(const sql::Notice& notice);

  const Lanes& lanes() const { return lanes_; }
  /// The number under which this loop's watchers are reported.
  std::int64_t reporter() const { return reporter_; }

 private:
  std::shared_ptr<LiveFeed> find(const sql::FeedId& id) const;
  std::shared_ptr<GameFeed> game_feed(sql::LiveId id);
  void follow(sql::LiveId id);
  void ask_for_news();
  void exchange_audiences();
  void set_crowds(sql::Crowds crowds);

  FeedContext context_;
  EngineArchive& archive_;
  Lanes lanes_;
  std::int64_t reporter_ = sql::new_reporter();
  std::map<sql::LiveId, std::weak_ptr<GameFeed>> games_;
  std::map<sql::LiveId, std::weak_ptr<ScreenFeed>> sittings_;
  std::map<sql::LiveId, std::weak_ptr<FeedLoader>> loaders_;
  /// The feeds that may need news from the database.
  std::set<sql::LiveId> followed_;
  bool has_reported_watchers_ = false;
  Poll news_poll_;
  Poll audience_poll_;
};

/// Sends a line to that feed at every node, this one too, so that all get the same order.
void send_chat(sql::Connection& database, const sql::FeedId& feed, const std::string& speaker,
               const std::string& text);

}  // namespace gloam::daemon

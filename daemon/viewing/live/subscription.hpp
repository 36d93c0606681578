#pragma once

#include "daemon/base/system/refusal.hpp"
#include "daemon/viewing/live/live_feeds.hpp"
#include "sql/store/accounts/accounts.hpp"

namespace gloam::daemon {

/// One watcher's hold on one live game, in a terminal or a browser. It is the only place that
/// decides whether they may watch and with what delay. It joins the feed that they may see, and
/// moves or leaves when that changes.
class Subscription : private FeedListener {
 public:
  struct Game {
    std::string player;
    sql::LiveId id;
  };

  /// These are called from the loop. All but `on_committed` may destroy the subscription.
  struct Callbacks {
    /// The state or the feed has changed, so any picture must be asked for again.
    Task on_state;
    Task on_change = [] {};
    std::function<void(const protocol::Log&)> on_committed = [](const protocol::Log&) {};
  };

  /// The last three are final. An `unavailable` game may be there at the next try.
  enum class State { opening, open, refused, unreadable, unavailable };

  /// `watcher` is empty for a visitor.
  Subscription(LiveFeeds& feeds, const Workers& workers, std::optional<sql::Account> watcher,
               LiveFeed::Role role, Game game, Callbacks callbacks);
  Subscription(const Subscription&) = delete;
  Subscription& operator=(const Subscription&) = delete;
  ~Subscription() override { leave(); }

  const Game& game() const { return game_; }
  State state() const { return state_; }
  /// Why the state is a final one.
  const Failure& failure() const { return failure_; }
  /// Null unless the state is `open`.
  const std::shared_ptr<LiveFeed>& feed() const { return feed_; }
  /// The state must be `open`. Throws Refusal if the picture would exceed the limit on viewers.
  std::shared_ptr<const Picture> picture(const ViewRequest& request) {
    return feed_->picture_for(*this, workers_, request);
  }

 private:
  struct Permission;

  void on_feed_changed() override;
  void on_committed(const protocol::Log& events) override { callbacks_.on_committed(events); }
  void on_access_changed() override;

  /// A visitor's access comes with the news, if the feed follows the database.
  bool has_access_from_news() const { return !watcher_ && feed_ && feed_->public_access(); }
  void check_access();
  void take_permission(const Permission& permission, const FeedLoader* loaded);
  void recheck_while_withheld();
  void join(const std::shared_ptr<LiveFeed>& feed);
  void leave();
  void end(State state, Failure failure);
  void enter(State state);

  LiveFeeds& feeds_;
  Workers workers_;
  std::optional<sql::Account> watcher_;
  LiveFeed::Role role_;
  Game game_;
  Callbacks callbacks_;
  State state_ = State::opening;
  Failure failure_;
  std::shared_ptr<LiveFeed> feed_;
  Timer recheck_timer_;
  /// The lifetime of the latest check. A new check replaces it, so that an older answer never wins.
  std::optional<Lifetime> check_;
};

}  // namespace gloam::daemon

#pragma once

#include <array>
#include <chrono>
#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>

#include "daemon/base/loop/lifetime.hpp"
#include "daemon/base/scheduling/workers.hpp"
#include "daemon/engines/host/game_so_far.hpp"
#include "daemon/limits/limiter.hpp"
#include "daemon/limits/overload.hpp"
#include "daemon/viewing/screens/picture.hpp"
#include "sql/store/games/held_games.hpp"
#include "sql/store/viewing/audiences.hpp"
#include "sql/store/viewing/watching.hpp"

namespace gloam::daemon {

/// Somebody whom a feed tells of its changes: a watcher, or the player.
class FeedListener {
 public:
  virtual ~FeedListener() = default;
  /// The picture, the chat or the audience has changed. Rapid changes are reported in one call.
  virtual void on_feed_changed() = 0;
  virtual void on_committed(const protocol::Log& /*events*/) {}
  /// The listener may have lost the right to watch. It may leave the feed in this call.
  virtual void on_access_changed() {}
};

struct ChatLine {
  std::string speaker;
  std::string text;
  std::chrono::steady_clock::time_point time = std::chrono::steady_clock::now();
};

/// What the feeds on one loop share.
struct FeedContext {
  const sql::Crowd& crowd_at(const sql::FeedId& feed) const;

  Loop& loop;
  const Sandbox& sandbox;
  Limiter& limiter;
  const Overload& overload;
  /// The watchers on other loops and at other nodes.
  sql::Crowds crowds{};
  /// The chat of all feeds, so that a feed which opens here begins with what was just said.
  std::deque<std::pair<sql::FeedId, ChatLine>> recent_chat{};
};

/// How a watcher wants a game drawn.
struct ViewRequest {
  protocol::Size size = protocol::standard_size;
  /// "sheet", "pack", or empty for the map.
  std::string panel;
};

enum class Presence { playing, left, over };

/// One game as others see it, with its watchers and their chat. It outlasts a reconnection of the
/// player. A subclass says where the pictures come from.
class LiveFeed : public std::enable_shared_from_this<LiveFeed> {
 public:
  LiveFeed(const FeedContext& context, sql::FeedId id);
  LiveFeed(const LiveFeed&) = delete;
  LiveFeed& operator=(const LiveFeed&) = delete;
  virtual ~LiveFeed() = default;

  const sql::FeedId& id() const { return id_; }
  virtual const std::string& player() const = 0;
  /// Returns the player, or all the members of a party.
  std::vector<std::string> players() const {
    return log() != nullptr && log()->is_party() ? log()->members : std::vector{player()};
  }
  /// The player's presence as this feed's watchers see it, which may be delayed.
  virtual Presence presence() const = 0;
  /// The log that this feed's watchers may see. It is null for a game that only has screens, which
  /// have their player's size and no panels.
  virtual const GameSoFar* log() const { return nullptr; }
  /// Whether its dungeon is a tournament's secret.
  bool is_withheld() const { return log() != nullptr && log()->is_withheld; }
  /// Empty unless the game is being played at this node.
  virtual std::optional<sql::GameInPlay> played_here() const { return std::nullopt; }

  /// Returns the picture that suits the request best. The listener is told of its frames from now
  /// on. Throws Refusal if that would exceed the limit on viewers.
  virtual std::shared_ptr<const Picture> picture_for(FeedListener& listener, const Workers& workers,
                                                     const ViewRequest& request) = 0;

  /// Empty unless this is a delayed feed.
  virtual std::optional<std::chrono::seconds> delay() const { return std::nullopt; }
  /// The same game's feed for those who see it this late, or its live feed if there is no delay.
  virtual std::shared_ptr<LiveFeed> with_delay(std::optional<std::chrono::seconds> /*delay*/) {
    return shared_from_this();
  }
  /// Null unless somebody on this loop watches the game with a delay.
  virtual std::shared_ptr<LiveFeed> delayed_feed() const { return nullptr; }
  /// This is known only while the feed follows the database, which sends it with all news.
  virtual const std::optional<sql::PublicAccess>& public_access() const { return public_access_; }
  /// Whether what the database sent could not be read.
  virtual bool is_damaged() const { return is_damaged_; }
  void mark_damaged();

  /// An `unlisted` listener watches without being counted, as a tile of the site's wall does.
  enum class Role { player, watcher, unlisted };
  /// `name` is empty for a visitor.
  void join(FeedListener& listener, Role role, std::string name, std::string address = "");
  void leave(FeedListener& listener);

  /// Counts the watchers at all nodes.
  std::size_t watcher_count() const { return watcher_count_ + context_.crowd_at(id_).count; }
  /// Names the watchers at all nodes, such as "bob, eve, 3 visitors". Empty if nobody watches.
  std::string audience() const;
  /// Adds the watchers on this loop.
  void count_into(sql::Attendance& attendance) const;
  void on_crowd_changed() { mark_stale(); }
  /// Makes each listener, including the delayed feed's, check that it may still watch.
  void recheck_audience();

  void hear_chat(ChatLine line);
  const std::deque<ChatLine>& chat() const { return chat_; }

 protected:
  const FeedContext& context() const { return context_; }
  bool has_watchers_here() const { return members_.size() > player_count_; }
  void set_public_access(const std::optional<sql::PublicAccess>& access);
  void set_picture(FeedListener& listener, const Picture* picture) {
    members_.at(&listener).picture = picture;
  }
  /// Schedules a change notice for the listeners who see that picture, or for all if it is null.
  void mark_stale(const Picture* picture = nullptr);
  void tell_committed(const protocol::Log& events);

 private:
  struct Member {
    Role role = Role::watcher;
    std::string name;
    std::string address;
    const Picture* picture = nullptr;
    bool is_stale = false;
  };

  /// Listeners who are told of changes one after another.
  struct Round {
    explicit Round(Loop& loop) : rest_timer(loop) {}
    std::set<FeedListener*> listeners;
    bool is_under_way = false;
    bool is_needed_again = false;
    Timer rest_timer;
  };

  void tell_next(Round& round, FeedListener* last);

  const FeedContext& context_;
  sql::FeedId id_;
  std::optional<sql::PublicAccess> public_access_;
  bool is_damaged_ = false;
  std::map<FeedListener*, Member> members_;
  std::size_t player_count_ = 0;
  std::size_t watcher_count_ = 0;
  std::deque<ChatLine> chat_;
  std::map<std::string, int> members_by_address_;
  /// The first round has the first few listeners from each address, and the second has the rest.
  /// Many watchers from one address therefore do not delay the others.
  std::array<Round, 2> rounds_;
  Lifetime lifetime_;
};

}  // namespace gloam::daemon

#pragma once

#include <chrono>
#include <map>
#include <optional>

#include "daemon/viewing/live/live_feed.hpp"
#include "daemon/viewing/live/live_list.hpp"

namespace gloam::daemon {

/// Chooses the game for a channel-surfing watcher. A game is shown for some seconds, and is
/// replaced only by a clearly more dramatic one, or nobody could follow what happens.
class Surfer {
 public:
  void note_new_game();
  void note_refusal(sql::LiveId game) { refused_at_[game] = Clock::now(); }
  /// Call it at each change. `has_arrived` is whether the picture has caught up with the feed.
  void note_presence(Presence presence, bool has_arrived);
  /// Whether the watcher still needs time to see that the game has stopped.
  bool is_showing_stop(const LiveFeed* feed) const;
  /// The game to change to, or null to stay. `feed` is the one being watched, if any.
  const LiveRow* choose(const LiveList& list, const LiveFeed* feed);

 private:
  using Clock = std::chrono::steady_clock;

  std::map<sql::LiveId, Clock::time_point> refused_at_;
  Clock::time_point watched_since_;
  /// When the watcher was first shown that the game had ended or its player had left.
  std::optional<Clock::time_point> stop_shown_at_;
  Presence stop_shown_ = Presence::playing;
  std::int64_t last_drama_ = 0;
};

}  // namespace gloam::daemon

#pragma once

#include <optional>

#include "daemon/limits/gate.hpp"
#include "daemon/playback/viewer.hpp"
#include "daemon/watching/log_follower.hpp"
#include "daemon/watching/screen_follower.hpp"
#include "web-scoreboard/watch/picture.hpp"
#include "web-scoreboard/watch/subscribers.hpp"

namespace gloam::web {

/// One game with one panel, from one viewing engine, for everybody who watches it.
class Broadcast : public std::enable_shared_from_this<Broadcast> {
 public:
  using Presence = daemon::LogFollower::Presence;

  Broadcast(const daemon::Workers& workers, daemon::LogFollower& follower,
            const daemon::Sandbox& sandbox, std::int64_t game_id, std::string panel,
            daemon::Gate::Ticket ticket);
  /// Of a guest game, which has no panels.
  Broadcast(daemon::Loop& loop, daemon::ScreenFollower& follower, std::int64_t sitting_id,
            daemon::Gate::Ticket ticket);

  /// Changes that come quickly are told once.
  [[nodiscard]] std::shared_ptr<void> listen(daemon::Task on_change) {
    return listeners_.add(std::move(on_change));
  }

  Presence presence() const { return presence_; }
  std::chrono::seconds delay() const { return delay_; }
  Picture& picture() { return picture_; }
  /// JSON, of the status and the latest milestones. Both are empty until there is a picture.
  const std::string& status() const { return status_; }
  const std::string& milestones() const { return milestones_; }

 private:
  void on_guest_news(const sql::ScreenNews& news);
  void on_presence(Presence presence);
  void note_change();
  void tell_listeners();

  daemon::Gate::Ticket ticket_;
  std::optional<daemon::Viewer> viewer_;
  Presence presence_ = Presence::opening;
  std::chrono::seconds delay_{};
  Picture picture_;
  std::string status_;
  std::string milestones_;

  Subscribers<daemon::Task> listeners_;
  daemon::Timer rest_timer_;
  bool is_resting_ = false;
  bool has_changed_ = false;
  std::shared_ptr<void> following_;
};

/// How many of a game's latest milestones its watchers get.
inline constexpr std::size_t most_watched_milestones = 8;

}  // namespace gloam::web

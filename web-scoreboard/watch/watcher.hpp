#pragma once

#include <chrono>

#include "web-scoreboard/watch/broadcast.hpp"
#include "web-scoreboard/watch/broadcasts.hpp"
#include "web-scoreboard/watch/outlet.hpp"

namespace gloam::web {

/// One page that watches one player, from game to game.
///
/// The page sends `seen`, and `map`, `sheet` or `pack`. It gets those of these that have changed:
/// `show` (`state`, `game`, `ended_game`, `panel` and `has_panels`), `status`, `milestones`,
/// `screen` and `delay`, which is how late the game is shown, in words, or empty for not at all.
class Watcher : public SocketUser {
 public:
  /// `game_id` is 0 if the player has none on show. Throws LimitReached.
  Watcher(const daemon::Workers& workers, Broadcasts& broadcasts, Socket& socket,
          std::int64_t account_id, std::int64_t game_id);

  void on_message(std::string_view bytes, bool is_text) override;
  void on_drained() override { update(); }

 private:
  using Clock = std::chrono::steady_clock;

  struct Seat {
    std::shared_ptr<Broadcast> broadcast;
    std::shared_ptr<void> listening;
    /// Of the map's seat alone, so that a page counts once.
    std::shared_ptr<void> attendance;
  };

  Seat seat_at(std::int64_t game_id, const std::string& panel);
  void turn_to(std::int64_t game_id);
  void on_game(std::int64_t game_id);
  void change_panel();
  void note_presence();
  void update();

  daemon::Requester requester_;
  Broadcasts& broadcasts_;
  Outlet outlet_;
  /// The map's is kept while a panel is shown, so that coming back needs no new engine.
  Seat map_;
  Seat panel_;
  std::string panel_name_;
  std::string wanted_panel_;
  daemon::Timer panel_timer_;
  bool is_changing_panel_ = false;

  std::string state_ = "waiting";
  std::int64_t game_id_ = 0;
  std::int64_t ended_game_id_ = 0;
  /// When the game was last known to be on show.
  Clock::time_point last_on_show_ = Clock::now();

  std::map<std::string, std::string> sent_;
  Picture::Seen seen_;
  std::shared_ptr<void> tracking_;
};

}  // namespace gloam::web

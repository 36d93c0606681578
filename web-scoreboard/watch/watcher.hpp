#pragma once

#include <map>
#include <optional>
#include <string>

#include "daemon/viewing/live/subscription.hpp"
#include "web-scoreboard/watch/paced_socket.hpp"
#include "web-scoreboard/watch/site_watching.hpp"

namespace gloam::web {

/// One page that watches one player, from game to game.
///
/// The page sends `seen`, and `map`, `sheet` or `pack`. It gets those of these that have changed:
/// `show` (`state`, `game`, `ended_game`, `panel` and `has_panels`), `status`, `milestones`,
/// `screen` and `delay`, which is how late the game is shown, in words, or empty for not at all.
class Watcher : public SocketUser {
 public:
  /// `game` is the one that the player is playing in public, if any. Throws LimitReached.
  Watcher(const daemon::Workers& workers, SiteWatching& watching, Socket& socket,
          const sql::Account& player, std::optional<sql::LiveId> game);

  void on_message(std::string_view bytes, bool is_text) override;
  void on_drained() override { update(); }

 private:
  using Clock = std::chrono::steady_clock;

  struct PageState {
    std::string state = "waiting";
    sql::LiveId game;
    std::int64_t ended_game = 0;
    std::string panel = "map";
    bool has_panels = false;
    bool is_guest = false;
    bool operator==(const PageState&) const = default;
  };

  const daemon::LiveFeed* feed() const {
    return subscription_ ? subscription_->feed().get() : nullptr;
  }
  void subscribe(sql::LiveId game);
  void unsubscribe();
  void on_subscription_changed();
  void on_tracked_game(std::optional<sql::LiveId> game);
  std::shared_ptr<EncodedPicture> picture_of(const std::string& panel);
  void use_players_own_eyes();
  void change_panel();
  void show_wanted_panel();
  void note_presence();
  void update();

  daemon::Workers workers_;
  SiteWatching& watching_;
  PacedSocket socket_;
  std::string player_;
  std::unique_ptr<daemon::Subscription> subscription_;
  /// The map is kept while a panel is shown, so that coming back needs no new engine.
  std::shared_ptr<EncodedPicture> map_;
  std::shared_ptr<EncodedPicture> shown_;
  std::string wanted_panel_ = "map";
  daemon::Timer panel_timer_;
  bool is_changing_panel_ = false;
  Clock::time_point last_public_at_ = Clock::now();

  PageState page_state_;
  std::optional<PageState> sent_page_state_;
  std::map<std::string, std::string> sent_;
  PatchedScreen::Seen seen_;
  std::shared_ptr<void> tracking_;
};

}  // namespace gloam::web

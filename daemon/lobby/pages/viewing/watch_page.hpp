#pragma once

#include <optional>

#include "daemon/lobby/frame/page.hpp"
#include "daemon/lobby/pages/viewing/surfer.hpp"
#include "daemon/lobby/pages/viewing/viewing_parts.hpp"
#include "daemon/viewing/live/subscription.hpp"
#include "daemon/viewing/replay/replay_player.hpp"

namespace gloam::daemon {

/// Draws somebody else's game: live, delayed or rewound.
class WatchPage : public Page {
 public:
  struct Target {
    std::string player;
    /// If this is empty, the player's most recently active game is chosen.
    std::optional<sql::LiveId> game;
  };

  /// With no target, the page surfs: it follows whichever game is most dramatic.
  WatchPage(Session& session, const ViewingParts& viewing,
            std::optional<Target> target = std::nullopt);

  void on_shown() override;
  void on_key(protocol::Key key) override;
  void on_resize() override;
  void draw(protocol::Screen& screen) override;
  std::pair<std::string, std::string> hints_and_caption() override;
  bool is_moving() const override {
    return feed() != nullptr && feed()->presence() == Presence::playing;
  }
  bool is_busy() const override { return asked_ || Page::is_busy(); }

 private:
  using Clock = std::chrono::steady_clock;

  /// Null while no game is shown.
  const LiveFeed* feed() const { return watched_ ? watched_->feed().get() : nullptr; }
  /// A game with no log has no panels, and is drawn at its player's size.
  bool has_log() const { return feed()->log() != nullptr; }
  bool is_guest() const { return !has_log() || feed()->log()->engine.is_guest(); }

  void find_game_of(const std::string& player);
  void subscribe(Subscription::Game game);
  void on_subscription_changed(sql::LiveId game);
  void on_failure(const Failure& failure) override;
  void drop_pictures();
  void ask_for_picture();
  void note_presence();
  void tick();
  void rewind();
  void open_rewind(TimedGame game);
  void end_rewind_if_asked();
  std::string bar_text() const;
  void draw_bar(protocol::Screen& screen) const;

  const ViewingParts& viewing_;
  bool is_surfing_;
  Surfer surfer_;
  std::optional<Target> target_;
  std::unique_ptr<Subscription> watched_;
  /// This replaces `watched_` once it is open, so a surfer never sees an empty screen.
  std::unique_ptr<Subscription> asked_;
  Clock::time_point touched_at_;
  bool is_refused_ = false;
  /// The chat or the recording is open above this page. Either closes when the game is withdrawn.
  bool is_covered_ = false;

  Viewport viewport_;
  std::string panel_;
  /// In a party's game, whose eyes are used. They are at first those of the player who was asked
  /// for.
  int seat_ = 0;
  std::string asked_player_;
  std::shared_ptr<const Picture> picture_;
  Limiter::Ticket rewind_ticket_;
  std::optional<ReplayPlayer> rewound_;
  Timer clock_;
  Timer resize_timer_;
};

}  // namespace gloam::daemon

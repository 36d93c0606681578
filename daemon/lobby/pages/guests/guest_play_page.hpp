#pragma once

#include "daemon/guests/hosting/running_guests.hpp"
#include "daemon/limits/limiter.hpp"
#include "daemon/lobby/frame/page.hpp"
#include "daemon/viewing/screens/viewport.hpp"

namespace gloam::daemon {

/// The page on which a guest game is played. The game runs on for a while after the page closes.
class GuestPlayPage : public Page, public FeedListener, public GuestSitting::Player {
 public:
  GuestPlayPage(Session& session, RunningGuests& guests, Limiter& limiter, const GuestEntry& entry);
  GuestPlayPage(const GuestPlayPage&) = delete;
  GuestPlayPage& operator=(const GuestPlayPage&) = delete;
  ~GuestPlayPage() override { leave_sitting(); }

  void on_key(protocol::Key key) override;
  void on_input(const Input& input) override;
  MouseTracking mouse_tracking() const override {
    return sitting_ ? sitting_->mouse_tracking() : MouseTracking::none;
  }
  void on_resize() override;
  void draw(protocol::Screen& screen) override;
  bool takes_every_key() const override { return sitting_ != nullptr; }
  bool is_guest_game() const override { return sitting_ != nullptr; }
  bool is_busy() const override { return !sitting_ && !ending_; }
  std::string waiting_words() const override;

  void on_feed_changed() override;
  void on_screen() override { session().proceed(); }
  void on_sitting_left(const GuestSitting::Ending& ending) override;

 private:
  using Clock = std::chrono::steady_clock;

  void ask_for_game();
  void on_opened(const std::shared_ptr<GuestSitting>& sitting);
  void give_up(const Failure& failure);
  void leave_sitting();
  std::vector<std::string> overlay();

  RunningGuests& guests_;
  Limiter& limiter_;
  const GuestEntry& entry_;
  Clock::time_point asked_at_ = Clock::now();
  bool is_awaiting_save_ = false;
  std::shared_ptr<GuestSitting> sitting_;
  std::optional<GuestSitting::Ending> ending_;
  /// The game's cell at the top left of the window.
  Viewport viewport_;
  protocol::Screen last_screen_{{0, 0}};

  /// The overlay's state. The overlay goes at a key press, once there has been time to read it.
  std::string audience_;
  Clock::time_point audience_changed_at_;
  Clock::time_point read_until_;
  Timer timer_;
  Lifetime lifetime_;
};

}  // namespace gloam::daemon

#pragma once

#include "daemon/guests/recordings/recording.hpp"
#include "daemon/guests/recordings/reel.hpp"
#include "daemon/loop/lifetime.hpp"
#include "daemon/scheduling/workers.hpp"

namespace gloam::daemon {

/// Plays a guest game's recording, one reel in memory at a time. It starts paused. `on_change`
/// comes from the loop, and must not destroy this.
class Projector {
 public:
  static constexpr int slowest_notch = -2;
  static constexpr int fastest_notch = 6;

  Projector(const Workers& workers, PlayableRecording recording, int frame, Task on_change);

  void set_paused(bool is_paused);
  /// Each notch doubles or halves it.
  void change_speed(int notches);
  /// Or to the nearest that there is.
  void go_to(int frame);

  const sql::GuestRecording& about() const { return recording_.about; }
  int last_frame() const { return starts_.back() - 1; }
  /// Where it is headed. The picture may be behind.
  int frame() const { return goal_; }
  /// -1 until there is a picture.
  int shown_frame() const { return shown_; }
  bool has_arrived() const { return shown_ == goal_; }
  const protocol::Screen& screen() const { return screen_; }
  /// Of the picture, since the sitting began.
  std::chrono::milliseconds time() const { return time_; }
  bool is_playing() const { return !is_paused_ && goal_ < last_frame() && failure_.empty(); }
  int speed_notch() const { return speed_notch_; }
  /// Why it cannot go on, as a clause. Otherwise empty.
  const std::string& failure() const { return failure_; }

 private:
  std::size_t reel_holding(int frame) const;
  void approach();
  void load(std::size_t reel);
  void wind_clock();

  Workers workers_;
  PlayableRecording recording_;
  Task on_change_;
  /// The first frame of each reel, and then the count of all.
  std::vector<int> starts_{0};
  std::optional<std::size_t> loaded_;
  std::vector<ReelFrame> frames_;
  /// How many of those the screen has had.
  std::size_t applied_ = 0;
  bool is_loading_ = false;

  protocol::Screen screen_;
  std::chrono::milliseconds time_{};
  int goal_ = 0;
  int shown_ = -1;
  bool is_paused_ = true;
  int speed_notch_ = 0;
  std::string failure_;
  Timer clock_;
  Timer mover_;
  Lifetime lifetime_;
};

}  // namespace gloam::daemon

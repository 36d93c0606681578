#pragma once

#include <memory>

#include "daemon/viewing/replay/log_source.hpp"
#include "daemon/viewing/replay/replay_source.hpp"

namespace gloam::daemon {

/// Moves a replay through its source by a clock, for the lobby and the site alike. It starts
/// paused.
class ReplayCursor {
 public:
  /// These are called from the loop, and must not destroy the cursor.
  struct Callbacks {
    Task on_frame;
    /// Called when playback reaches the end.
    Task on_end;
  };

  /// Each notch doubles the speed, and 0 is the recorded pace.
  static constexpr int slowest_notch = -2;
  static constexpr int fastest_notch = 6;

  ReplayCursor(Loop& loop, std::unique_ptr<ReplaySource> source, Callbacks callbacks);

  /// If the replay is at its end, it starts again from the beginning.
  void play();
  void pause();
  void set_speed(int notch);
  /// Seeks to the step and pauses.
  void go_to(int step);

  // These two need a source that is a log.
  void go_to_turn(std::int64_t turn);
  void feed(const protocol::Log& committed_events);

  const ReplaySource& source() const { return *source_; }
  /// Null unless the source is a log.
  LogSource* log() { return source_->log(); }
  bool is_at_end() const { return source_->step() == source_->length(); }
  bool is_playing() const { return !is_paused_ && !is_at_end() && source_->failure().empty(); }
  int speed_notch() const { return speed_notch_; }

 private:
  void move_to(int step, bool animates);
  void start_clock();
  void stop_clock();

  std::unique_ptr<ReplaySource> source_;
  Callbacks callbacks_;
  Timer clock_;
  bool is_clock_running_ = false;
  bool is_paused_ = true;
  int speed_notch_ = 0;
};

/// Returns text such as "4" or "1/2".
std::string speed_factor(int notch);

}  // namespace gloam::daemon

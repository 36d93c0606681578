#pragma once

#include <string>

#include "daemon/playback/timeline.hpp"
#include "daemon/playback/viewer.hpp"

namespace gloam::daemon {

/// What moves a replay: a viewer, a place in its log, and a clock.
class Transport {
 public:
  struct Callbacks {
    Task on_frame;
    /// The clock has run into the end of the log.
    Task on_end;
  };

  static constexpr int slowest_notch = -2;
  static constexpr int fastest_notch = 6;

  /// It starts paused, `lead` steps before the end, or else at the beginning. Without a
  /// timeline it makes the game's own, which takes time for a long game.
  Transport(Loop& loop, const Sandbox& sandbox, GameSoFar game, protocol::Size size,
            std::optional<int> lead, Callbacks callbacks, std::optional<Timeline> timeline = {});
  /// With the game's timeline, which a worker may have made. It starts paused after `step` steps.
  Transport(Loop& loop, const Sandbox& sandbox, GameSoFar game, Timeline timeline,
            protocol::Size size, int step, Callbacks callbacks);

  void feed(const protocol::Log& committed_events);
  void set_paused(bool is_paused);
  /// Each notch doubles or halves it.
  void change_speed(int notches);
  void go_to_step(int step, bool animates = false);
  void go_to_turn(std::int64_t turn);

  Viewer& viewer() { return viewer_; }
  const Viewer& viewer() const { return viewer_; }
  const Timeline& timeline() const { return timeline_; }
  /// Where it is headed. The picture may be behind.
  int step() const { return timeline_.steps_within(position_); }
  /// False until the first frame, and while the engine looks for a turn.
  bool knows_place() const { return viewer_.has_frame() && !is_finding_turn_; }
  /// Events applied at what is shown.
  std::uint32_t shown_position() const { return shown_position_; }
  bool is_paused() const { return is_paused_; }
  bool is_at_end() const { return step() == timeline_.length(); }
  bool is_playing() const { return !is_paused_ && !is_at_end() && !viewer_.has_given_up(); }
  /// 0 is the recorded pace.
  int speed_notch() const { return speed_notch_; }
  /// "4x", "1/2x".
  std::string speed_text() const;

 private:
  void on_frame();
  void wind_clock();
  void stop_clock();

  Callbacks callbacks_;
  Timeline timeline_;
  std::uint32_t position_;
  std::uint32_t shown_position_;
  Viewer viewer_;
  Timer clock_;
  bool is_clock_wound_ = false;
  bool is_paused_ = true;
  bool is_finding_turn_ = false;
  int speed_notch_ = 0;
};

}  // namespace gloam::daemon
